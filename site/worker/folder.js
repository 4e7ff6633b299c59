// The folder of campaigns. Python works on it in memory, and this notes which blocks it changes.
//
// Python never pauses inside a transaction. So whenever this runs, every campaign's file is whole,
// and SQLite's journals need not be stored.

/** @import { PyodideAPI } from "pyodide" */
/** @import { Change } from "./storage.js" */
import { BLOCK_BYTES } from "./storage.js";

export const FOLDER = "/campaigns";
/** Locks, drafts and workrooms are left out. */
const STORED = /^(?:[^.].*\.highfive|home\.json)$/;

/** @typedef {{contents: Uint8Array | null, usedBytes: number}} FileNode Emscripten's, in memory. */

export class Folder {
  #FS;
  /** @type {Map<string, {node: FileNode, size: number}>} Each file as it was last stored. */
  #stored = new Map();
  /** @type {WeakMap<object, Set<number>>} For each node, the blocks written since then. */
  #written = new WeakMap();

  /**
   * @param {PyodideAPI["FS"]} FS
   * @param {Map<string, Uint8Array>} files
   */
  constructor(FS, files) {
    this.#FS = FS;
    FS.mkdirTree(FOLDER);
    for (const [name, data] of files) FS.writeFile(`${FOLDER}/${name}`, data, { canOwn: true });
    this.#stored = this.#filesNow();

    const { write } = FS;
    FS.write = (stream, buffer, offset, length, position, canOwn) => {
      const count = write(stream, buffer, offset, length, position, canOwn);
      const end = position === undefined ? stream.position : position + count;
      this.#noteWrite(stream.object, end - count, end);
      return count;
    };
  }

  /**
   * What has changed since this was last called.
   * @returns {Change[]}
   */
  takeChanges() {
    const before = this.#stored;
    this.#stored = this.#filesNow();
    /** @type {Change[]} */
    const changes = [];
    for (const name of before.keys()) {
      if (!this.#stored.has(name)) changes.push({ name, size: null, blocks: new Map() });
    }
    for (const [name, { node, size }] of this.#stored) {
      const old = before.get(name);
      const oldSize = old?.node === node ? old.size : 0;
      if (size !== oldSize) this.#noteWrite(node, Math.min(oldSize, size - 1), size);
      const written = this.#written.get(node);
      this.#written.delete(node);
      if (written || old?.node !== node) changes.push({ name, size, blocks: copy(node, written) });
    }
    return changes;
  }

  #filesNow() {
    const names = this.#FS.readdir(FOLDER).filter((name) => STORED.test(name));
    return new Map(
      names.map((name) => {
        const found = this.#FS.lookupPath(`${FOLDER}/${name}`, {}).node;
        const node = /** @type {FileNode} */ (/** @type {unknown} */ (found));
        return [name, { node, size: node.usedBytes }];
      }),
    );
  }

  /**
   * @param {object} node
   * @param {number} start
   * @param {number} end
   */
  #noteWrite(node, start, end) {
    const blocks = this.#written.get(node) ?? new Set();
    const first = Math.floor(Math.max(start, 0) / BLOCK_BYTES);
    for (let index = first; index * BLOCK_BYTES < end; index += 1) blocks.add(index);
    this.#written.set(node, blocks);
  }
}

/**
 * @param {FileNode} node
 * @param {Iterable<number>} [indexes]
 */
function copy({ contents, usedBytes }, indexes = []) {
  /** @type {Map<number, Uint8Array>} */
  const blocks = new Map();
  for (const index of indexes) {
    const start = index * BLOCK_BYTES;
    const end = Math.min(start + BLOCK_BYTES, usedBytes);
    if (contents && start < end) blocks.set(index, new Uint8Array(contents.subarray(start, end)));
  }
  return blocks;
}
