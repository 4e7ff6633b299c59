// A box to type, paste or upload characters into, which shows what is understood as it changes.

/** @import { Props } from "../core/dom.js" */
/** @import { LineRead } from "./choices.js" */
/** @import { Character, Notice, Reading } from "./preview.js" */
import { NoAnswer, Refusal } from "../core/client.js";
import { h } from "../core/dom.js";
import { bound, controlOf, field, inBase64, input, textarea } from "./forms.js";
import { preview } from "./preview.js";
import { button } from "./widgets.js";

const PAUSE_MS = 250;
const MOST_TEXT_BYTES = 20_000;

/** @typedef {{text: string} | {file: string}} Source */

/**
 * @typedef {object} SheetBoxOptions
 * @property {(source: Source) => Promise<{characters: Character[], notice_records: Notice[], lines?: LineRead[]}>} read
 * @property {(target: number) => string} rating What the rules call a target.
 * @property {() => void} redraw
 * @property {string} [text] What it holds at first.
 * @property {(text: string) => void} [onType] Called with each new text, to keep it.
 * @property {() => string} [version] Changes when the same text may be read differently.
 */

export class SheetBox {
  /** @type {Reading | null} The latest answer, which may be to an older text. */
  reading = null;
  #options;
  #text;
  /** @type {{name: string, bytes: string} | null} */
  #file = null;
  /** @type {Promise<void> | null} The request for what the box holds now, once it is sent. */
  #asking = null;
  /** @type {string[]} The text before each choice that was made since the last typing. */
  #beforeChoices = [];
  #timer = 0;
  #version;

  /** @param {SheetBoxOptions} options */
  constructor(options) {
    this.#options = options;
    this.#text = options.text ?? "";
    this.#version = options.version?.();
    if (this.#text) this.readAgain();
  }

  /** @returns {Source} */
  get source() {
    return this.#file ? { file: this.#file.bytes } : { text: this.#text };
  }

  /** @param {string} text */
  setText(text) {
    this.#beforeChoices = [];
    this.#change(text);
  }

  /**
   * A choice belongs to the text that was read, so it waits while that is out of date.
   * @param {string} read
   * @param {string} rewritten
   */
  choose(read, rewritten) {
    if (read !== this.#text) return;
    this.#beforeChoices.push(read);
    this.#change(rewritten);
  }

  /** @param {string} text */
  #change(text) {
    if (text === this.#text && !this.#file) return;
    this.#text = text;
    this.#file = null;
    this.#options.onType?.(text);
    this.readAgain();
    this.#options.redraw();
  }

  /**
   * @param {string} name
   * @param {string} bytes In base64.
   */
  setFile(name, bytes) {
    this.#beforeChoices = [];
    this.#file = { name, bytes };
    this.readAgain();
    this.#options.redraw();
  }

  /** Ask again once typing pauses. */
  readAgain() {
    this.#asking = null;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
    if (!this.#file && !this.#text.trim()) this.reading = null;
  }

  /**
   * Whether to go ahead with what the box holds. A tap that comes before the preview goes ahead
   * only if the sheet is clean, so that no notice is confirmed unseen.
   */
  async confirm() {
    const seen = this.reading;
    await this.#ask();
    const { reading } = this;
    if (reading?.refusal) return false;
    return reading === seen || !reading?.notices.length;
  }

  /**
   * @param {string} label
   * @param {Props} props
   */
  textField(label, props) {
    if (this.#file) {
      const remove = button("Remove the file", () => this.setText(this.#text));
      return h("p.row", h("bdi.grow", this.#file.name), remove);
    }
    const typing = bound(this.#text, (text) => this.setText(text));
    return field(label, textarea("sheet", { spellcheck: "false", ...props, ...typing }));
  }

  /** @param {string} label */
  fileField(label) {
    const onchange = (/** @type {Event} */ event) => this.takeFile(controlOf(event));
    return field(label, input("file", { type: "file", onchange }));
  }

  preview() {
    const version = this.#options.version?.();
    if (version !== this.#version) this.readAgain();
    this.#version = version;
    if (!this.reading) return null;
    const { text } = this.reading;
    const undo = () => this.#change(this.#beforeChoices.pop() ?? this.#text);
    return [
      this.#beforeChoices.length > 0 && button("Undo the last choice", undo),
      preview(this.reading, this.#options.rating, (fixed) => this.choose(text, fixed)),
    ];
  }

  /**
   * Plain UTF-8 goes into the box, where its lines can be corrected. The server reads the rest.
   * @param {HTMLInputElement} control
   * @param {number} [mostBytes] For a box that takes more than a sheet.
   */
  async takeFile(control, mostBytes) {
    const file = control.files?.[0];
    if (!file) return;
    const text = file.size <= (mostBytes ?? MOST_TEXT_BYTES) ? await file.text() : "";
    if (text.trim() && !/[\0\ufffd]/.test(text)) this.setText(text.replace(/\r\n?/g, "\n"));
    else this.setFile(file.name, await inBase64(file, mostBytes));
    control.value = "";
  }

  #ask() {
    if (this.#asking) return this.#asking;
    /** @type {Promise<void>} */
    const asking = this.#read().then((reading) => {
      if (this.#asking !== asking) return;
      if (!reading) this.#asking = null; // so that confirming tries again
      this.reading = reading;
      this.#options.redraw();
    });
    this.#asking = asking;
    return asking;
  }

  /** @returns {Promise<Reading | null>} */
  async #read() {
    const text = this.#file ? "" : this.#text;
    if (!this.#file && !text.trim()) return null;
    try {
      const { characters, notice_records, lines } = await this.#options.read(this.source);
      return { text, characters, notices: notice_records, lines };
    } catch (error) {
      if (error instanceof NoAnswer) return null;
      if (!(error instanceof Refusal)) throw error;
      const refusal = { line: error.line, text: error.message, fix: error.fix };
      return { text, characters: [], notices: [], refusal };
    }
  }
}
