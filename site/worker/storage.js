// The campaigns' files in IndexedDB. This is a stored format, whose version is the database's.
//
// Version 1 has three stores. `sizes` holds each file's length under its name. `blocks` holds its
// bytes under [name, index], 16,384 to a block, so that a roll writes only what it changed. `marks`
// holds a `revision`, which every write replaces. A write from a tab that did not read the latest
// revision is refused, so two tabs can never both write.

const DATABASE = "highfive";
const VERSION = 1;
const STORES = ["sizes", "blocks", "marks"];
export const BLOCK_BYTES = 16_384;

/**
 * @typedef {object} Change
 * @property {string} name
 * @property {number | null} size Null if the file is gone.
 * @property {Map<number, Uint8Array>} blocks Those that have changed.
 */

/** Another tab has written since this one read, or the site's data was cleared. */
export class OvertakenError extends Error {}

/** A later release has upgraded the database. */
export class NewerError extends Error {}

export class Storage {
  #database;
  /** @type {string | undefined} */
  #revision;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
  }

  /** Null if this browser lets us store nothing. */
  static async open() {
    try {
      const request = indexedDB.open(DATABASE, VERSION);
      request.onupgradeneeded = () => {
        for (const store of STORES) request.result.createObjectStore(store);
      };
      return new Storage(await resultOf(request));
    } catch (error) {
      if (error instanceof DOMException && error.name === "VersionError") throw new NewerError();
      return null;
    }
  }

  /** Every file, by its name. */
  async read() {
    const transaction = this.#database.transaction(STORES);
    const [sizes, blocks, marks] = STORES.map((store) => transaction.objectStore(store));
    this.#revision = await resultOf(marks.get("revision"));
    /** @type {Map<string, Uint8Array>} */
    const files = new Map();
    for (const name of (await resultOf(sizes.getAllKeys())).map(String)) {
      const [size, keys, pieces] = await Promise.all([
        resultOf(sizes.get(name)),
        resultOf(blocks.getAllKeys(blocksFrom(name, 0))),
        resultOf(blocks.getAll(blocksFrom(name, 0))),
      ]);
      const data = new Uint8Array(size);
      for (const [at, key] of keys.entries()) {
        const [, index] = /** @type {[string, number]} */ (key);
        data.set(pieces[at], index * BLOCK_BYTES);
      }
      files.set(name, data);
    }
    return files;
  }

  /** Whether what is stored is as this tab last read or wrote it. */
  async isCurrent() {
    try {
      const marks = this.#database.transaction("marks").objectStore("marks");
      return (await resultOf(marks.get("revision"))) === this.#revision;
    } catch {
      return false; // The browser has closed the database.
    }
  }

  /**
   * When this ends, all of the changes are on the disk. If it throws, none is.
   * @param {Change[]} changes
   */
  async write(changes) {
    const transaction = this.#database.transaction(STORES, "readwrite", { durability: "strict" });
    const [sizes, blocks, marks] = STORES.map((store) => transaction.objectStore(store));
    if ((await resultOf(marks.get("revision"))) !== this.#revision) throw new OvertakenError();
    const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
    try {
      marks.put(revision, "revision");
      for (const { name, size, blocks: changed } of changes) {
        if (size === null) sizes.delete(name);
        else sizes.put(size, name);
        blocks.delete(blocksFrom(name, Math.ceil((size ?? 0) / BLOCK_BYTES)));
        for (const [index, data] of changed) blocks.put(data, [name, index]);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.#revision = revision;
  }
}

/**
 * @param {string} name
 * @param {number} first
 */
function blocksFrom(name, first) {
  return IDBKeyRange.bound([name, first], [name, Infinity]);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
