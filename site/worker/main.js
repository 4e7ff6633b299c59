// The worker in which Python runs. src/highfive/in_browser/bridge.py is the other side.

/** @import { PyBuffer } from "pyodide/ffi" */
/** @import { FromWorker, Request, ToWorker } from "../shell/messages.js" */
import { DownloadError } from "./bundles.js";
import { FOLDER, Folder } from "./folder.js";
import { Outbox } from "./outbox.js";
import { shrink } from "./pictures.js";
import { Runtime } from "./runtime.js";
import { NewerError, OvertakenError, Storage } from "./storage.js";

const SITE = new URL("../..", import.meta.url).href.slice(0, -1);

class Application {
  #runtime;
  #server;
  /** @type {{storage: Storage, folder: Folder} | null} Null for the lab, or with no storage. */
  #kept = null;
  #outbox = new Outbox(() => this.#store(), stopFor);
  /** @type {Map<string, () => void>} For each request that is being answered, how to end it. */
  #ends = new Map();

  /** @param {Runtime} runtime */
  constructor(runtime) {
    const { pyodide } = runtime;
    const browser = {
      load: (/** @type {string} */ name) => runtime.load(name),
      caught_up: () => this.#outbox.caughtUp(),
      /** @type {(data: PyBuffer, side: number, pixels: number, quality: number) => unknown} */
      shrink: (data, side, pixels, quality) => shrink(data.toJs(), side, pixels, quality),
    };
    // Importing makes much that lasts and little garbage, so collecting meanwhile only costs time.
    const collector = pyodide.pyimport("gc");
    collector.disable();
    const { Server } = pyodide.pyimport("highfive.in_browser.server");
    this.#runtime = runtime;
    this.#server = Server(browser, SITE, FOLDER, pyodide.toPy(runtime.leftForLater));
    collector.freeze();
    collector.enable();
  }

  /** Read the stored campaigns, and say whether this browser stores any. */
  async openFolder() {
    const storage = await Storage.open();
    const folder = new Folder(this.#runtime.pyodide.FS, (await storage?.read()) ?? new Map());
    this.#kept = storage && { storage, folder };
    return Boolean(storage);
  }

  /** @param {Request} request */
  async answer({ id, method, address, headers, body }) {
    /** @type {Promise<void>} */
    const ended = new Promise((resolve) => this.#ends.set(id, resolve));
    const outbox = this.#outbox;
    // A tab that has been asleep must not show the game as it was then.
    if (this.#kept && !(await this.#kept.storage.isCurrent())) throw new OvertakenError();
    const exchange = {
      method,
      address,
      headers: JSON.stringify(headers),
      body: new Uint8Array(body),
      ended: () => ended,
      /** @type {(status: number, given: string) => void} */
      start: (status, given) =>
        outbox.add({ type: "head", id, status, headers: JSON.parse(given) }),
      /** @type {(bytes: PyBuffer, more: boolean) => void} */
      write: (bytes, more) => outbox.add({ type: "body", id, bytes: bytes.toJs(), more }),
    };
    try {
      await this.#server.answer(exchange);
    } finally {
      outbox.add({ type: "lost", id }); // This means nothing once a reply is whole.
      this.end(id);
    }
  }

  /** @param {string} id */
  end(id) {
    this.#ends.get(id)?.();
    this.#ends.delete(id);
  }

  async #store() {
    const changes = this.#kept?.folder.takeChanges() ?? [];
    if (changes.length) await this.#kept?.storage.write(changes);
  }
}

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/**
 * What is in memory is now ahead of what is stored, so this worker must be replaced.
 * @param {unknown} error From storing.
 */
function stopFor(error) {
  if (error instanceof OvertakenError) tell({ type: "stopped", cause: "overtaken" });
  else if (error instanceof DOMException && error.name === "QuotaExceededError")
    tell({ type: "stopped", cause: "full" });
  else tell({ type: "stopped", cause: "unstored", detail: String(error) });
}

/** @type {Application} */
let application;

/** @param {ToWorker} message */
async function obey(message) {
  if (message.type === "start") {
    const runtime = await Runtime.start(message.packages, (share) => {
      tell({ type: "progress", share });
    });
    application = new Application(runtime);
    tell({ type: "done" });
  }
  if (message.type === "open") tell({ type: "done", stores: await application.openFolder() });
  if (message.type === "request") await application.answer(message);
  if (message.type === "cancel") application.end(message.id);
}

addEventListener("message", ({ data }) => {
  obey(data).catch((error) => {
    if (error instanceof OvertakenError) tell({ type: "stopped", cause: "overtaken" });
    else if (error instanceof DownloadError) tell({ type: "stopped", cause: "download" });
    else if (error instanceof NewerError) tell({ type: "stopped", cause: "newer" });
    else {
      console.error(error);
      tell({ type: "stopped", cause: "fault", detail: String(error) });
    }
  });
});
