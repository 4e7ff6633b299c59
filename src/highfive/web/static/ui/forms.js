// Forms and their fields.

/** @import { Child, Children, Props } from "../core/dom.js" */
import { h } from "../core/dom.js";

/** A little over the server's limit, so that a larger file is refused and not cut short. */
const MOST_FILE_BYTES = 45_000;

/** What a form held when it was sent. */
export class Answers {
  #data;

  /**
   * @param {HTMLFormElement} form
   * @param {Element | null} [submitter]
   */
  constructor(form, submitter = null) {
    this.#data = new FormData(form);
    this.form = form;
    /** The `value` of the button that sent it. */
    this.button = submitter?.getAttribute("value") ?? "";
  }

  /** @param {string} name */
  text(name) {
    return String(this.#data.get(name) ?? "");
  }

  /** @param {string} name */
  all(name) {
    return this.#data.getAll(name).map(String);
  }

  /** @param {string} name */
  ticked(name) {
    return this.#data.has(name);
  }

  /** @param {string} name */
  async file(name) {
    const file = this.#data.get(name);
    return file instanceof File && file.size ? inBase64(file) : undefined;
  }
}

/**
 * A file's bytes, so that the server can work out its encoding.
 * @param {File} file
 */
export async function inBase64(file, mostBytes = MOST_FILE_BYTES) {
  const bytes = new Uint8Array(await file.slice(0, mostBytes).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {(answers: Answers) => unknown} send
 * @param {Children} children
 */
export function form(send, ...children) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    return send(new Answers(element, /** @type {SubmitEvent} */ (event).submitter));
  }
  return h("form.stack", { onsubmit }, children);
}

/**
 * @param {string} label
 * @param {Props} [props]
 */
export function submit(label, props) {
  return h("button.primary", { type: "submit", ...props }, label);
}

/** Enter presses a form's first button. Put this first where the others are choices of equal rank. */
export function buttonForEnter() {
  return h("button.unseen", { type: "submit", tabindex: -1, "aria-hidden": true });
}

/**
 * @param {Child} label
 * @param {Element} control
 */
export function field(label, control) {
  return h("label", { key: control.getAttribute("name") }, h("span", label), control);
}

/**
 * @param {string} name
 * @param {Props} [props]
 */
export function input(name, props) {
  return h("input", { name, autocomplete: "off", ...props });
}

/**
 * @param {string} name
 * @param {Props} props
 */
export function textarea(name, { value, ...props }) {
  return h("textarea", { name, ...props }, String(value ?? ""));
}

/**
 * An iPhone's number pad has no minus key, so only a field whose `min` rules that out gets it.
 * @param {string} name
 * @param {Props & {min?: number}} props
 */
export function numberInput(name, props) {
  const neverNegative = props.min !== undefined && props.min >= 0;
  return input(name, { type: "number", inputmode: neverNegative && "numeric", ...props });
}

/**
 * @param {string} name
 * @param {Child} label
 * @param {Props} [props]
 */
export function checkbox(name, label, props) {
  const box = input(name, { type: "checkbox", ...props });
  return h("label.inline", { key: `${name} ${props?.value}` }, box, h("span", label));
}

/**
 * @param {string} name
 * @param {[value: string | number, label: string][]} options
 * @param {Props} [props] Its `value` is the option that is chosen.
 */
export function select(name, options, { value: chosen, ...props } = {}) {
  const items = options.map(([value, label]) =>
    h("option", { value, key: value, selected: String(value) === String(chosen) }, label),
  );
  return h("select", { name, ...props }, items);
}

/**
 * The props of a field that always shows `value`, and reports each change to it.
 * @param {string | number} value
 * @param {(text: string) => void} onChange
 * @returns {Props}
 */
export function bound(value, onChange) {
  /** @param {Event} event */
  const report = (event) => onChange(controlOf(event).value);
  return { value, "data-bound": true, oninput: report, onchange: report };
}

/**
 * The field that an event came from.
 * @param {Event} event
 */
export function controlOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/**
 * A `keydown` handler for a long form, where Enter means "next field" and not "send".
 * @param {Event} event
 */
export function enterMovesOn(event) {
  const { key, isComposing, target } = /** @type {KeyboardEvent} */ (event);
  if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const inputs = [...(target.form?.querySelectorAll("input") ?? [])];
  inputs[inputs.indexOf(target) + 1]?.focus();
}
