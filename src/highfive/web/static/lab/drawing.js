// Putting the server's form on the page, without losing what the page already has.

/** @import { Reading } from "../ui/preview.js" */
/** @import { Fields } from "./requests.js" */
import { morph } from "../core/dom.js";
import { preview } from "../ui/preview.js";

/** @type {Set<string>} The previews' open folds, which are drawn afresh with each answer. */
const unfolded = new Set();

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  /** @type {Fields} */
  const fields = {};
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string" && value) fields[name] = value.replaceAll("\r\n", "\n");
  }
  return fields;
}

/**
 * @param {Element} form
 * @param {string} name
 */
export function textBox(form, name) {
  return /** @type {HTMLTextAreaElement} */ (form.querySelector(`textarea[name="${name}"]`));
}

/**
 * The places for slow answers.
 * @param {Element} form
 */
export function partsOf(form) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-part]"))];
}

/** @param {HTMLElement} part */
export function isAnswered(part) {
  return part.dataset.answered === part.dataset.asked;
}

/**
 * Make the live form like a new one from the server.
 * @param {HTMLFormElement} live
 * @param {Element} wanted
 */
export function redraw(live, wanted) {
  keepSlowAnswers(live, wanted);
  keepBlankTyping(live, wanted);
  const opened = newlyOpen(live, wanted);
  morph(live, wanted);
  for (const details of live.querySelectorAll("details")) {
    if (opened.includes(details.getAttribute("key"))) details.open = true;
  }
}

/**
 * Note which folds the server drew open, as people may then open and close them.
 * @param {Element} form
 */
export function noteOpenFolds(form) {
  for (const details of form.querySelectorAll("details[open]")) {
    details.setAttribute("data-drawn-open", "");
  }
}

/**
 * Under each side, draw what was understood of it.
 * @param {Element} form
 * @param {(side: string, was: string, fixed: string) => void} onFix
 */
export function drawPreviews(form, onFix) {
  const places = /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-reading]"));
  for (const place of places) {
    const { side = "", reading = "" } = place.dataset;
    /** @type {Omit<Reading, "text"> & {ratings: Record<number, string>}} */
    const { ratings, ...understood } = JSON.parse(reading);
    const text = textBox(form, side).defaultValue;
    const rating = (/** @type {number} */ target) => ratings[target];
    place.replaceChildren(
      preview({ ...understood, text }, rating, (fixed) => onFix(side, text, fixed)),
    );
    for (const fold of place.querySelectorAll("details")) {
      const name = `${side} ${fold.getAttribute("key")}`;
      fold.open = unfolded.has(name);
      fold.ontoggle = () => (fold.open ? unfolded.add(name) : unfolded.delete(name));
    }
  }
}

/**
 * An old answer stays until the new one comes, so that the page does not jump.
 * @param {Element} live
 * @param {Element} wanted
 */
function keepSlowAnswers(live, wanted) {
  const answered = partsOf(live).filter((part) => part.dataset.answered);
  for (const part of partsOf(wanted)) {
    const old = answered.find((each) => each.dataset.part === part.dataset.part);
    if (!old) continue;
    part.dataset.answered = old.dataset.answered;
    part.replaceChildren(...[...old.childNodes].map((node) => node.cloneNode(true)));
  }
}

/**
 * The server takes a field of spaces or blank lines as empty, but someone is typing in it.
 * @param {HTMLFormElement} live
 * @param {Element} wanted
 */
function keepBlankTyping(live, wanted) {
  for (const [name, text] of Object.entries(fieldsOf(live))) {
    const field = /** @type {HTMLInputElement | null} */ (wanted.querySelector(`[name="${name}"]`));
    if (field && !field.value && !text.trim()) field.value = text;
  }
}

/**
 * The keys of the folds that the server has just begun to draw open, such as one with an error.
 * @param {Element} live
 * @param {Element} wanted
 */
function newlyOpen(live, wanted) {
  noteOpenFolds(wanted);
  const keysIn = (/** @type {Element} */ form) =>
    [...form.querySelectorAll("[data-drawn-open]")].map((each) => each.getAttribute("key"));
  const before = keysIn(live);
  return keysIn(wanted).filter((key) => !before.includes(key));
}
