// A page that draws itself from a function, with its dialogs and its messages.

/** @import { Child } from "../core/dom.js" */
/** @import { DialogContents } from "./dialog.js" */
import { byId, h, morph } from "../core/dom.js";
import { spoken } from "../core/stars.js";
import { inBrowser } from "../core/transport.js";
import { Dialog } from "./dialog.js";
import { markScrollingBoxes, watchScrollingBoxes } from "./scrolling.js";
import { TapGuard } from "./taps.js";
import { button } from "./widgets.js";

const TOAST_MS = 12_000;
const SLOW_MS = 300;
const ANNOUNCE_MS = 100;
const OFFLINE = "Connection lost. Trying again… Check your Wi-Fi, and that the table is running.";
const NOT_STARTED = "High Five has stopped in this browser. Starting it again…";

export class Page {
  /** @type {() => Child} */
  #contents = () => null;
  /** @type {Dialog[]} */
  #dialogs = [];
  /** @type {(() => void)[]} */
  #waitingForClear = [];
  #taps = new TapGuard();
  /** For a throw. It stays in front as dialogs open and close. */
  overlay = h("div.overlay");
  #banners = byId("banners");
  #spoken = byId("spoken");
  #toast = "";
  #toastTimer = 0;
  #fault = "";
  /** Why the table cannot be reached, if it cannot. */
  #offline = "";
  #slow = false;
  #slowTimer = 0;

  /** @param {() => Child} contents */
  start(contents) {
    this.#contents = contents;
    addEventListener("error", (event) => this.#showFault(event.error ?? event.message));
    addEventListener("unhandledrejection", (event) => this.#showFault(event.reason));
    watchScrollingBoxes();
    this.redraw();
  }

  redraw = () => {
    try {
      morph(byId("app"), h("div", this.#contents()));
    } catch (error) {
      this.#noteFault(error);
    }
    for (const dialog of [...this.#dialogs]) {
      try {
        dialog.draw();
      } catch (error) {
        this.#noteFault(error);
        dialog.close();
      }
    }
    this.#bringMessagesToFront();
    this.#drawBanners();
    markScrollingBoxes();
  };

  /** All that is outside the dialog in front is covered, and is not read out. */
  #bringMessagesToFront() {
    const front = this.#dialogs.at(-1)?.element ?? document.body;
    if (this.overlay.parentNode === front) return;
    this.#spoken.replaceChildren(); // or it might be read out again
    front.append(this.#banners, this.#spoken, this.overlay);
  }

  /**
   * Open a dialog.
   * @param {string} title
   * @param {DialogContents} contents
   * @param {() => void} [onClose]
   */
  open(title, contents, onClose) {
    this.overlay.querySelector(".throwing.over")?.remove(); // or it would linger over the dialog
    const dialog = new Dialog(title, contents, () => {
      this.#dialogs = this.#dialogs.filter((each) => each !== dialog);
      this.#bringMessagesToFront();
      onClose?.();
      // Later, because one dialog often closes to make way for the next.
      setTimeout(() => this.#runIfClear());
    });
    this.#dialogs.push(dialog);
    this.#toast = "";
    this.redraw();
  }

  /**
   * Do something as soon as no dialog is open, so as not to interrupt one.
   * @param {() => void} then
   */
  whenClear(then) {
    this.#waitingForClear.push(then);
    this.#runIfClear();
  }

  #runIfClear() {
    while (!this.#dialogs.length && this.#waitingForClear.length) this.#waitingForClear.shift()?.();
  }

  closeDialogs() {
    for (const dialog of [...this.#dialogs]) dialog.close();
  }

  /**
   * Show a message in the open dialog, or else at the top of the page. "" takes it away.
   * @param {string} message
   */
  tell(message) {
    const dialog = this.#dialogs.at(-1);
    clearTimeout(this.#toastTimer);
    this.#toast = dialog ? "" : message;
    if (dialog) dialog.message = message;
    if (this.#toast) this.#toastTimer = setTimeout(() => this.tell(""), TOAST_MS);
    this.redraw();
  }

  /**
   * Say something to a screen reader alone.
   * @param {string} text
   */
  announce(text) {
    // Later, because the dialog in front often closes once its action is done.
    setTimeout(() => this.#spoken.replaceChildren(h("p", spoken(text))), ANNOUNCE_MS);
  }

  /** @param {boolean} online */
  showOnline(online, why = inBrowser() ? NOT_STARTED : OFFLINE) {
    this.#offline = online ? "" : why;
    this.#drawBanners();
  }

  /** @param {boolean} busy Whether a tap is on its way to the table. */
  showSending(busy) {
    byId("app").setAttribute("aria-busy", String(busy));
    this.showArrived();
    if (busy) {
      this.#taps.markSent();
      this.#slowTimer = setTimeout(() => this.#showSlow(true), SLOW_MS);
    }
  }

  /** Stop saying that a tap is slow, although the page may still be busy with its answer. */
  showArrived() {
    clearTimeout(this.#slowTimer);
    if (this.#slow) this.#showSlow(false);
  }

  /** @param {boolean} slow */
  #showSlow(slow) {
    this.#slow = slow;
    this.redraw();
  }

  /** @param {unknown} error */
  #noteFault(error) {
    console.error(error);
    this.#fault = String(error);
  }

  /** @param {unknown} error */
  #showFault(error) {
    this.#fault = String(error);
    this.#drawBanners();
  }

  #drawBanners() {
    const fault = `This page has a fault of its own. The game is safe. (${this.#fault})`;
    morph(
      this.#banners,
      h(
        "div",
        this.#offline && h("p.offline", { key: "offline" }, this.#offline),
        this.#fault &&
          h(
            "p.offline",
            { key: "fault" },
            h("span", fault),
            button("Reload", () => location.reload()),
          ),
        this.#toast &&
          h(
            "p.toast",
            { key: "toast" },
            h("span", this.#toast),
            button("OK", () => this.tell("")),
          ),
        this.#slow && h("p.sending", { key: "sending", role: "status" }, "Sending…"),
      ),
    );
  }
}
