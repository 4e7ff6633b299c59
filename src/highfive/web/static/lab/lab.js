// Keeping the answers in step with the form. The quick ones come first, with the form itself, and
// then each slow one. Whatever is not yet the answer to the form as it stands is faded.

/** @import { Fields } from "./requests.js" */
import { byId, morph } from "../core/dom.js";
import { isFlag, Memory } from "../core/storage.js";
import { inBrowser } from "../core/transport.js";
import { inBase64 } from "../ui/forms.js";
import * as drawing from "./drawing.js";
import * as past from "./history.js";
import { copyLink, download, playByTheseRules } from "./keeping.js";
import { explain, fetchPart, QUICK_MS, SLOW_MS } from "./requests.js";
import { Status } from "./status.js";
import { showThrow } from "./throwing.js";

const PAUSE_MS = 250;
const RETRY_MS = 2000;
const OUTDATED = "outdated";

export class Lab {
  #form;
  #status = new Status();
  /** How many times the question has changed, and how many of those changes are answered. */
  #changes = 0;
  #answered = 0;
  /** @type {Fields[]} Taps that the server has yet to carry out, oldest first. */
  #taps = [];
  /** @type {Fields | null} A whole question to ask instead of the form's, as after Back. */
  #replacement = null;
  /** @type {Set<string>} The parts that have a request out. Each has one at a time. */
  #asking = new Set();
  /** @type {{part: HTMLElement, asked?: string, control: AbortController} | null} */
  #slowRequest = null;
  #timer = 0;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
  }

  start() {
    const form = this.#form;
    addEventListener("error", (event) => this.#showFault(event.error));
    addEventListener("unhandledrejection", (event) => this.#showFault(event.reason));
    addEventListener("popstate", () => this.#goBack());
    form.addEventListener("beforeinput", (event) => this.#untieIfReplaced(event));
    form.addEventListener("input", (event) => this.#onInput(event));
    form.addEventListener("submit", (event) => this.#onSubmit(event));
    form.addEventListener("click", (event) => this.#onClick(event));
    form.addEventListener("toggle", () => this.#askForParts(), { capture: true });
    drawing.noteOpenFolds(form);
    this.#finish(form);
    showThrow(form, false);
    this.#replacement = past.unsent();
    if (this.#replacement) {
      this.#changed(0);
    } else {
      past.keep(drawing.fieldsOf(form));
      this.#askForParts();
    }
  }

  /**
   * A side whose whole text is replaced is typed for the rules above, and not for its earlier ones.
   * @param {Event} event
   */
  #untieIfReplaced({ target: box }) {
    if (!(box instanceof HTMLTextAreaElement)) return;
    const tie = this.#form.elements.namedItem(`${box.name}_rules`);
    const isWhole = box.selectionEnd - box.selectionStart === box.value.length;
    if (isWhole && tie instanceof HTMLInputElement) tie.value = "";
  }

  /** @param {Event} event */
  async #onInput(event) {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const file = field.files?.[0];
    if (file) {
      this.#tap({ tap: field.dataset.tap ?? "", file: await inBase64(file) });
      field.value = "";
    } else if (field.name) {
      this.#replacement = null;
      this.#changed(field.matches("select") ? 0 : PAUSE_MS);
    }
  }

  /** @param {SubmitEvent} event */
  #onSubmit(event) {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    const name = button?.dataset.download;
    if (name) this.#tellIfItFails(download(name, drawing.fieldsOf(this.#form)));
    else if (button?.name === "tap") this.#tap({ tap: button.value });
    else this.#changed(0);
  }

  /** @param {Event} event */
  #onClick(event) {
    const target = /** @type {Element} */ (event.target);
    target.closest(".chart")?.classList.toggle("enlarged");
    const button = target.closest("button");
    if (!button) return;
    if (button.dataset.show) byId(button.dataset.show).scrollIntoView({ block: "start" });
    if ("copy" in button.dataset) copyLink(button);
    if ("play" in button.dataset) {
      this.#tellIfItFails(playByTheseRules(drawing.fieldsOf(this.#form)));
    }
  }

  /** @param {Fields} tap */
  #tap(tap) {
    const last = this.#taps.at(-1);
    if (last?.tap === tap.tap && last?.file === tap.file) return; // a double tap
    this.#taps.push(tap);
    this.#changed(0);
  }

  /**
   * A fix belongs to the text that was read, so it does nothing once that has changed.
   * @param {string} side
   * @param {string} was
   * @param {string} fixed
   */
  #fix(side, was, fixed) {
    const box = drawing.textBox(this.#form, side);
    if (box.value !== was) return;
    box.value = fixed;
    this.#changed(0);
  }

  #goBack() {
    const earlier = past.unsent();
    if (!earlier) return;
    this.#taps = [];
    this.#replacement = past.withSidesKept(earlier, drawing.fieldsOf(this.#form));
    this.#changed(0);
  }

  /** @param {number} pause How long to wait for more changes. */
  #changed(pause) {
    this.#changes += 1;
    this.#showProgress();
    this.#askIn(pause);
  }

  /** @param {number} pause */
  #askIn(pause) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), pause);
  }

  #ask() {
    if (this.#isCurrent()) return this.#askForParts();
    const changes = this.#changes;
    const fields = this.#replacement ?? drawing.fieldsOf(this.#form);
    const tap = this.#taps[0];
    past.keep(fields);
    return this.#request("form", { ...fields, ...tap }, QUICK_MS, (page) => {
      if (changes === this.#changes) this.#drawForm(page, Boolean(tap));
    });
  }

  /**
   * @param {HTMLElement} page
   * @param {boolean} tapped
   */
  #drawForm(page, tapped) {
    const wanted = /** @type {HTMLFormElement} */ (page.querySelector("form"));
    this.#finish(wanted);
    drawing.redraw(this.#form, wanted);
    this.#replacement = null;
    const done = tapped ? this.#taps.shift() : undefined;
    showThrow(this.#form, Boolean(done?.tap.startsWith("throw")));
    if (!this.#taps.length) this.#answered = this.#changes;
    this.#giveUpIfOutdated();
    const fields = drawing.fieldsOf(this.#form);
    const address = new URL(byId("link").dataset.address ?? "", location.href).href;
    if (tapped && address !== location.href) past.push(fields, address);
    else past.keep(fields, address);
    if (tapped) this.#form.querySelector("[id$=-error]")?.scrollIntoView({ block: "nearest" });
  }

  /** A server cannot stop its work, so there the older answer is waited for instead. */
  #giveUpIfOutdated() {
    if (!inBrowser() || !this.#slowRequest) return;
    const { part, asked, control } = this.#slowRequest;
    if (!part.isConnected || part.dataset.asked !== asked) control.abort(OUTDATED);
  }

  /**
   * Add what the server cannot draw.
   * @param {HTMLFormElement} form
   */
  #finish(form) {
    drawing.drawPreviews(form, (side, was, fixed) => this.#fix(side, was, fixed));
    // In the browser edition anyone can have a table, and one is made if need be.
    const isGm = inBrowser() || new Memory().recall("gm", isFlag);
    form.querySelector("[data-play]")?.toggleAttribute("hidden", !isGm);
  }

  /** The first slow answer that is missing. One that is folded away waits until it is opened. */
  #askForParts() {
    this.#showProgress();
    const [part] = this.#missingParts();
    if (!part || !this.#isCurrent()) return;
    const { part: name = "", asked } = part.dataset;
    if (this.#asking.has(name) || (inBrowser() && this.#asking.size)) return;
    const control = new AbortController();
    this.#slowRequest = { part, asked, control };
    /** @param {HTMLElement} answer */
    function draw(answer) {
      if (part.dataset.asked !== asked) return;
      morph(part, answer);
      part.dataset.answered = asked;
    }
    return this.#request(name, drawing.fieldsOf(this.#form), SLOW_MS, draw, control);
  }

  /**
   * Fetch a part and draw it, and then ask for whatever is wanted next.
   * @param {string} name
   * @param {Fields} fields
   * @param {number} timeout
   * @param {(answer: HTMLElement) => void} draw
   * @param {AbortController} [control]
   */
  async #request(name, fields, timeout, draw, control) {
    if (this.#asking.has(name)) return;
    this.#asking.add(name);
    const changes = this.#changes;
    try {
      draw(await fetchPart(name, fields, timeout, control));
      this.#status.showTrouble("");
      this.#showProgress();
      this.#askIn(0);
    } catch (error) {
      if (control?.signal.reason === OUTDATED) {
        this.#askIn(0);
        return;
      }
      const { text, passing } = explain(error);
      this.#status.showTrouble(passing ? `${text} Trying again…` : text);
      if (passing || changes !== this.#changes) this.#askIn(RETRY_MS);
    } finally {
      this.#asking.delete(name);
    }
  }

  #isCurrent() {
    return this.#answered === this.#changes;
  }

  #missingParts() {
    const inView = drawing.partsOf(this.#form).filter((p) => !p.closest("details:not([open])"));
    return inView.filter((part) => !drawing.isAnswered(part));
  }

  #showProgress() {
    const current = this.#isCurrent();
    const working = !current || this.#missingParts().length > 0;
    this.#form.classList.toggle("stale", !current);
    for (const part of drawing.partsOf(this.#form)) {
      part.classList.toggle("stale", "answered" in part.dataset && !drawing.isAnswered(part));
    }
    this.#form.setAttribute("aria-busy", String(working));
    this.#status.showWorking(working);
  }

  /** @param {Promise<void>} doing */
  async #tellIfItFails(doing) {
    this.#status.tell("");
    try {
      await doing;
    } catch (error) {
      this.#status.tell(`That was not done. ${explain(error).text}`);
    }
  }

  /** @param {unknown} error */
  #showFault(error) {
    this.#status.tell(`This page has a fault of its own. Reload it. (${error})`);
  }
}
