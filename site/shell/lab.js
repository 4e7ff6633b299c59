// Starting the lab. It touches no campaign, so it has its own Pythons and no leader.
//
// One gives the quick answers, and another the slow ones. A running Python cannot be interrupted
// without headers that a plain file server lacks, so an unwanted slow answer ends its worker.

import { useOwnPython } from "../core/transport.js";
import { fetchPart, QUICK_MS } from "../lab/requests.js";
import { showProgress } from "./loading.js";
import { Python } from "./python.js";
import { Requests } from "./requests.js";

/** An answer that is this nearly done costs less than starting Python again. */
const GRACE_MS = 700;
const SLOW_PART = /^lab\/parts\/(?!form)/;

class LabPython {
  #packages;
  /** @type {Python | null} */
  #python = null;
  /** @type {Promise<unknown> | null} */
  #started = null;
  #requests = new Requests((asking) => this.#python?.ask(asking));
  /** @type {Promise<unknown>} Ends when the last slow answer has come, or been stopped. */
  #free = Promise.resolve();

  /** @param {string[]} packages */
  constructor(packages) {
    this.#packages = packages;
  }

  start() {
    this.#started ??= new Promise((resolve, reject) => {
      this.#python = new Python({
        onReply: (reply) => this.#requests.receive(reply),
        onProgress: showProgress,
        onStopped: (why) => {
          this.#stop();
          reject(why);
        },
      });
      this.#python.start(this.#packages).then(resolve);
    });
    return this.#started;
  }

  /**
   * @param {string} address
   * @param {RequestInit} options
   */
  async send(address, options) {
    await this.start();
    return this.#requests.send(`/${address}`, options);
  }

  /**
   * The same, but giving the request up also stops the work on it.
   * @param {string} address
   * @param {RequestInit} options
   */
  async sendStoppably(address, { signal, ...options }) {
    await this.#free;
    await this.start();
    signal?.throwIfAborted();
    const answer = this.send(address, options);
    let isWorking = true;
    this.#free = Promise.allSettled([answer]).then(() => {
      isWorking = false;
    });
    signal?.addEventListener("abort", () => setTimeout(() => isWorking && this.#stop(), GRACE_MS));
    return answer;
  }

  #stop() {
    this.#python?.stop();
    this.#python = this.#started = null;
    this.#requests.failAll();
  }
}

export async function startLab() {
  const quick = new LabPython([]);
  const slow = new LabPython(["numpy"]);
  useOwnPython({
    send: (address, options) =>
      SLOW_PART.test(address) ? slow.sendStoppably(address, options) : quick.send(address, options),
    keeping: () => "none",
  });
  await quick.start();
  const question = Object.fromEntries(new URLSearchParams(location.search));
  document.body.replaceWith(await fetchPart("form", question, QUICK_MS));
  await import("../lab/main.js");
}
