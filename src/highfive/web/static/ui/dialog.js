// A dialog that is redrawn with its page. Open one with `Page.open`.

/** @import { Child } from "../core/dom.js" */
import { h, morph } from "../core/dom.js";
import { closeOnBack } from "./back.js";

/**
 * Gives a dialog's contents, or null once its subject has gone, which closes it.
 * @typedef {(close: () => void) => Child} DialogContents
 */

export class Dialog {
  /** Why the last thing tried here failed. */
  message = "";
  #title;
  #contents;
  #onClose;
  element;
  #frame = h("div.frame");
  #closed = false;
  #leaveBack = () => {};

  /**
   * @param {string} title
   * @param {DialogContents} contents
   * @param {() => void} onClose
   */
  constructor(title, contents, onClose) {
    this.#title = title;
    this.#contents = contents;
    this.#onClose = onClose;
    this.element = /** @type {HTMLDialogElement} */ (
      h("dialog.panel", { "aria-label": title }, this.#frame)
    );
    this.element.addEventListener("close", this.close);
    // A refusal is about what the form held then.
    this.element.addEventListener(
      "input",
      () => {
        this.message = "";
        this.element.querySelector(".refusal")?.remove();
      },
      true,
    );
  }

  close = () => {
    if (this.#closed) return;
    this.#closed = true;
    this.element.close();
    this.element.remove();
    this.#leaveBack();
    this.#onClose();
  };

  draw() {
    const contents = this.#contents(this.close);
    if (!contents) this.close();
    if (this.#closed) return;
    const closer = h("button", { onclick: this.close, "aria-label": "Close" }, "✕");
    morph(
      this.#frame,
      h(
        "div",
        h("header", h("h2", { dir: "auto" }, this.#title), closer),
        this.message && h("p.alert.refusal", { role: "alert", key: "refusal" }, this.message),
        h("div.stack.scrolls", { key: "contents", tabindex: 0 }, contents),
      ),
    );
    if (!this.element.isConnected) {
      document.body.append(this.element);
      this.element.showModal();
      this.#leaveBack = closeOnBack(this.close);
    }
  }
}
