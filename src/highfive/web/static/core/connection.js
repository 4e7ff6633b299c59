// Keeps views coming: from the stream while it is live, and otherwise by asking.

/** @import { Client } from "./client.js" */
import { NoAnswer, Refusal } from "./client.js";
import { Stream } from "./stream.js";

const POLL_MS = 2000;
const STREAM_GRACE_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(view: Api.View) => Promise<void>} onView Never called while an earlier call runs.
 * @property {(online: boolean, why?: string) => void} onOnline
 * @property {(refusal: Refusal) => void} onBadToken
 */

export class Connection {
  online = true;
  /** @type {string | undefined} */
  #why;
  #client;
  #listener;
  /** @type {Stream | null} */
  #stream = null;
  #polling = false;
  #seq = 0;
  #viewsTaken = 0;
  #queue = Promise.resolve();
  #viewShown = new EventTarget();

  /**
   * @param {Client} client
   * @param {Listener} listener
   */
  constructor(client, listener) {
    this.#client = client;
    this.#listener = listener;
  }

  start() {
    const restart = () => this.restart();
    setInterval(() => this.#check(), POLL_MS);
    // A hidden tab gives up its stream: a browser allows only six connections to a host.
    document.addEventListener("visibilitychange", restart);
    addEventListener("online", restart);
    addEventListener("offline", restart);
    addEventListener("pageshow", (event) => event.persisted && restart());
    restart();
  }

  restart() {
    this.#hangUp();
    return this.#check();
  }

  /** Ask for the whole view. */
  async refresh() {
    if (!this.#client.token) return;
    const taken = this.#viewsTaken;
    await this.#guard(async () => {
      const view = /** @type {Api.View} */ (await this.#client.get("view"));
      const overtaken = this.#viewsTaken !== taken && view.seq <= this.#seq;
      if (!overtaken) await this.#take(view);
      await this.#queue;
      this.#setOnline(true);
    });
  }

  /**
   * Wait until the view shows an entry. A live stream is about to bring it in far fewer bytes.
   * @param {number} seq
   */
  async reach(seq) {
    if (this.#seq < seq && this.#stream?.live) {
      await new Promise((resolve) => {
        this.#viewShown.addEventListener("view", resolve, { once: true });
        setTimeout(resolve, STREAM_GRACE_MS);
      });
    }
    if (this.#seq < seq) await this.refresh();
    await this.#queue;
  }

  async #check() {
    if (document.hidden || !this.#client.token || this.#polling) return;
    if (this.#stream?.live && this.online) return;
    this.#polling = true;
    try {
      await this.refresh();
    } finally {
      this.#polling = false;
    }
    if (this.#stream?.stale) this.#hangUp();
    if (!this.#stream && this.online && this.#client.token && !document.hidden) this.#listen();
  }

  async #listen() {
    const stream = new Stream();
    this.#stream = stream;
    try {
      await stream.follow(this.#client, async (view) => {
        // What a proxy has held back may be older than what we have since asked for.
        if (view.seq >= this.#seq) await this.#take(view);
      });
    } catch (error) {
      // Asking for the view, below, finds out what is wrong.
      if (!(error instanceof NoAnswer || error instanceof Refusal)) throw error;
    } finally {
      if (this.#stream === stream) {
        this.#hangUp();
        this.refresh();
      }
    }
  }

  #hangUp() {
    this.#stream?.close();
    this.#stream = null;
  }

  /** @param {Api.View} view */
  async #take(view) {
    this.#viewsTaken += 1;
    this.#seq = view.seq;
    const shown = this.#queue.then(() => this.#listener.onView(view));
    this.#queue = shown.catch(() => {}); // this call's caller gets the error
    await shown;
    this.#viewShown.dispatchEvent(new Event("view"));
  }

  /** @param {() => Promise<void>} request */
  async #guard(request) {
    try {
      await request();
    } catch (error) {
      if (!(error instanceof NoAnswer || error instanceof Refusal)) throw error;
      const badToken = error instanceof Refusal && error.code === "token";
      const isClosed = error instanceof Refusal && ["closed", "no_campaign"].includes(error.code);
      this.#setOnline(badToken, isClosed ? error.message : undefined);
      if (badToken) this.#listener.onBadToken(error);
    }
  }

  /**
   * @param {boolean} online
   * @param {string} [why] What the server says, if it answers but the campaign is closed.
   */
  #setOnline(online, why) {
    if (online === this.online && why === this.#why) return;
    this.online = online;
    this.#why = why;
    this.#listener.onOnline(online, why);
  }
}
