// What this browser remembers. Some browsers forbid storage, and then it lasts until a reload.

/**
 * Tells whether something stored has the shape that its reader needs.
 * @template T
 * @typedef {(value: unknown) => value is T} Check
 */

/** @type {Check<string>} */
export const isText = (value) => typeof value === "string";

/** @type {Check<number>} */
export const isNumber = (value) => typeof value === "number";

/** @type {Check<boolean>} */
export const isFlag = (value) => typeof value === "boolean";

/** @type {Check<string[]>} */
export const isTexts = (value) => Array.isArray(value) && value.every(isText);

/** @type {Map<string, unknown>} What the browser refused to store. */
const unstored = new Map();

/** Values under one prefix. Whatever is damaged, or of the wrong shape, counts as missing. */
export class Memory {
  #prefix;

  /** @param {string} [scope] A campaign's id, since one address may serve several in turn. */
  constructor(scope) {
    this.#prefix = scope ? `highfive:${scope}:` : "highfive:";
  }

  /**
   * @template T
   * @param {string} key
   * @param {Check<T>} check
   * @returns {T | undefined}
   */
  recall(key, check) {
    const name = this.#prefix + key;
    const value = unstored.has(name) ? unstored.get(name) : this.#read(key);
    return check(value) ? value : undefined;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  remember(key, value) {
    try {
      localStorage.setItem(this.#prefix + key, JSON.stringify(value));
      unstored.delete(this.#prefix + key);
    } catch {
      unstored.set(this.#prefix + key, value);
    }
  }

  /** @param {string} key */
  forget(key) {
    unstored.delete(this.#prefix + key);
    try {
      localStorage.removeItem(this.#prefix + key);
    } catch {
      // Storage is forbidden, so it holds nothing.
    }
  }

  /** @param {string} key */
  #read(key) {
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + key) ?? "null");
    } catch {
      return null;
    }
  }
}
