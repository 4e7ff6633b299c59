// A worker that runs our Python, as a page sees it.

/** @import { Asking, Cause, FromWorker, Reply, ToWorker } from "./messages.js" */

/** @type {Record<Cause, string>} */
const CAUSES = {
  download: "High Five could not be downloaded. Check your connection, and try again.",
  full: "That was not done, because this browser has no room to save it. Free some room on this device or, in Your campaigns, download and delete one that you have finished.",
  unstored:
    "That was not done, because this browser would not save it. Try again. If it goes on, download the campaign and open it in another browser.",
  overtaken: "Another tab has taken over. Try again.",
  newer:
    "A newer High Five has saved the campaigns in this browser. They were not changed. Close all of High Five’s tabs, and open it again with a connection.",
  version:
    "Another tab has a different version of High Five open. Finish there and close it, and then try again.",
  fault: "High Five could not run in this browser. Close other tabs to free memory, and try again.",
};

/** Python has stopped, or did not start. The message is for people. */
export class Stopped extends Error {
  /**
   * @param {Cause} cause
   * @param {string} [detail]
   */
  constructor(cause, detail) {
    super(detail ? `${CAUSES[cause]} (${detail.slice(-200)})` : CAUSES[cause]);
    /** Whether it is certain that what was last asked was not done. */
    this.isRefusal = cause === "full" || cause === "unstored";
  }
}

/**
 * @typedef {object} Listener
 * @property {(reply: Reply) => void} onReply
 * @property {(why: Stopped) => void} onStopped Not called after `stop`.
 * @property {(share: number) => void} [onProgress]
 */

export class Python {
  #worker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module" });
  #listener;
  /** @type {(stores: boolean) => void} */
  #onDone = () => {};

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    // An error with no message is of a script that did not arrive.
    this.#worker.onerror = ({ message }) =>
      this.#fail(new Stopped(message ? "fault" : "download", message));
  }

  /**
   * This and `openFolder` never end if Python stops meanwhile.
   * @param {string[]} [packages] Any that are wanted at once, though usually left for later.
   */
  start(packages = []) {
    return this.#order({ type: "start", packages });
  }

  /** Read the stored campaigns, and say whether this browser stores any. */
  openFolder() {
    return this.#order({ type: "open" });
  }

  /** @param {Asking} asking */
  ask(asking) {
    this.#worker.postMessage(asking);
  }

  stop() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }

  /**
   * @param {ToWorker} message
   * @returns {Promise<boolean>}
   */
  #order(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve) => {
      this.#onDone = resolve;
    });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.type === "progress") this.#listener.onProgress?.(message.share);
    else if (message.type === "done") this.#onDone(Boolean(message.stores));
    else if (message.type === "stopped") this.#fail(new Stopped(message.cause, message.detail));
    else this.#listener.onReply(message);
  }

  /** @param {Stopped} why */
  #fail(why) {
    this.stop();
    this.#listener.onStopped(why);
  }
}
