// One tab, the leader, runs Python for them all, and the others send it their requests.
//
// A tab that hears from no leader starts its own Python, and leads once that is ready. The same
// covers a leader that has closed, crashed or been put to sleep, as phones do to a hidden tab. Of
// two leaders the later wins. Until the earlier hears of it, storage.js keeps them from both writing.

/** @import { Asking, BetweenTabs, Leader, Reply } from "./messages.js" */
import { Python, Stopped } from "./python.js";
import { Requests, randomId } from "./requests.js";

const CHECK_MS = 1000;
/** A request that has waited this long for a leader to wake has been given up. */
const STALE_MS = 2000;
/** Each build has a folder of its own. */
const VERSION = new URL("..", import.meta.url).href;

export class Tabs {
  #id = randomId();
  #channel = new BroadcastChannel("highfive");
  #requests = new Requests((asking) => this.#ask(asking));
  #onProgress;
  /** @type {Leader | null} */
  #leader = null;
  /** @type {Python | null} This tab's own, while it leads or is about to. */
  #python = null;
  /** @type {{resolve: () => void, reject: (why: Stopped) => void}[]} */
  #waiting = [];
  #leaderIsSilent = false;
  /** Whether the browser lets us store campaigns. It is known once `connect` has ended. */
  stores = true;

  /** @param {(share: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    setInterval(() => this.#checkLeader(), CHECK_MS);
    addEventListener("pagehide", () => this.#leave());
  }

  /**
   * Wait until requests can be answered. It throws `Stopped`, and may then be called again.
   * @returns {Promise<void>}
   */
  async connect() {
    if (this.#leader) return;
    this.#tell({ type: "who leads" });
    this.#startPython();
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /**
   * @param {string} address
   * @param {RequestInit} options
   */
  async send(address, options) {
    await this.connect();
    return this.#requests.send(address, options);
  }

  get #leads() {
    return this.#leader?.tab === this.#id;
  }

  async #startPython() {
    if (this.#python) return;
    const python = new Python({
      onReply: (reply) => this.#deliver(reply),
      onStopped: (why) => this.#leave(why),
      onProgress: this.#onProgress,
    });
    this.#python = python;
    await python.start();
    const since = Date.now();
    const stores = await python.openFolder();
    this.#follow({ tab: this.#id, since, stores, version: VERSION });
    this.#announce();
  }

  #stopPython() {
    this.#python?.stop();
    this.#python = null;
  }

  #checkLeader() {
    if (!this.#leader || document.hidden) return;
    if (this.#leaderIsSilent) this.#startPython();
    this.#leaderIsSilent = !this.#leads;
    // A leader asks too, as it may have slept through the news of a later one.
    this.#tell({ type: "who leads" });
  }

  /** @param {BetweenTabs} message */
  #hear(message) {
    if (message.type === "who leads") this.#announce();
    if (message.type === "leading") this.#meet(message.leader);
    if (message.type === "reply") this.#requests.receive(message.reply);
    if (message.type === "leaving" && message.tab === this.#leader?.tab) {
      this.#loseLeader(message.refusal);
    }
    if (message.type === "asking" && message.to === this.#id) {
      const { asking, at } = message;
      const isStale = asking.type === "request" && Date.now() - at > STALE_MS;
      if (this.#leads && !isStale) this.#python?.ask(asking);
      else this.#deliver({ type: "lost", id: asking.id });
    }
  }

  /** @param {Leader} other */
  #meet(other) {
    if (this.#leader && isLater(this.#leader, other)) {
      this.#announce();
    } else if (other.version !== VERSION) {
      this.#leave(new Stopped("version"));
    } else {
      this.#stopPython();
      this.#follow(other);
    }
  }

  /** @param {Leader} leader */
  #follow(leader) {
    if (this.#leader && this.#leader.since !== leader.since) this.#requests.failAll();
    this.#leader = leader;
    this.#leaderIsSilent = false;
    this.stores = leader.stores;
    for (const { resolve } of this.#waiting.splice(0)) resolve();
  }

  /**
   * Stop leading or following. The next request looks for a leader again.
   * @param {Stopped} [why] Left out when the page is going.
   */
  #leave(why) {
    const refusal = why?.isRefusal ? why.message : undefined;
    if (this.#leads) this.#tell({ type: "leaving", tab: this.#id, refusal });
    this.#stopPython();
    this.#loseLeader(refusal);
    for (const { reject } of this.#waiting.splice(0)) reject(why ?? new Stopped("overtaken"));
  }

  /** @param {string} [refusal] */
  #loseLeader(refusal) {
    this.#requests.failAll(refusal);
    this.#leader = null;
  }

  #announce() {
    if (this.#leader && this.#leads) this.#tell({ type: "leading", leader: this.#leader });
  }

  /** @param {Asking} asking */
  #ask(asking) {
    if (this.#leads) this.#python?.ask(asking);
    else if (this.#leader)
      this.#tell({ type: "asking", to: this.#leader.tab, at: Date.now(), asking });
    else this.#requests.receive({ type: "lost", id: asking.id });
  }

  /** @param {Reply} reply */
  #deliver(reply) {
    if (!this.#requests.receive(reply)) this.#tell({ type: "reply", reply });
  }

  /** @param {BetweenTabs} message */
  #tell(message) {
    this.#channel.postMessage(message);
  }
}

/**
 * @param {Leader} one
 * @param {Leader} other
 */
function isLater(one, other) {
  return one.since === other.since ? one.tab > other.tab : one.since > other.since;
}
