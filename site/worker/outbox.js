// Nothing that Python says leaves the worker until all that it has done is stored.

/** @import { Reply } from "../shell/messages.js" */

export class Outbox {
  #store;
  #onFailure;
  /** @type {Reply[]} */
  #waiting = [];
  #sent = Promise.resolve();
  #closed = false;

  /**
   * @param {() => Promise<void>} store
   * @param {(error: unknown) => void} onFailure Called once. Nothing goes out afterwards.
   */
  constructor(store, onFailure) {
    this.#store = store;
    this.#onFailure = onFailure;
  }

  /** @param {Reply} reply */
  add(reply) {
    this.#waiting.push(reply);
    this.#sent = this.#sent.then(() => this.#send());
  }

  /** Wait until nothing is waiting. */
  async caughtUp() {
    let awaited = null;
    while (awaited !== this.#sent) {
      awaited = this.#sent;
      await awaited;
    }
  }

  async #send() {
    const replies = this.#waiting.splice(0);
    if (this.#closed || !replies.length) return;
    try {
      await this.#store();
    } catch (error) {
      this.#closed = true;
      this.#onFailure(error);
      return;
    }
    for (const reply of replies) postMessage(reply);
  }
}
