// How a request travels: over the network or, in the browser edition, to Python in this browser.

/**
 * How well the browser keeps campaigns: not at all, until it wants the room, or for good.
 * @typedef {"none" | "unpromised" | "promised"} Keeping
 */

/**
 * @typedef {object} OwnPython
 * @property {(address: string, options: RequestInit) => Promise<Response>} send As `fetch`.
 * @property {() => Keeping} keeping
 */

/** With no network in between, an answer that is slow is still on its way. */
const OWN_PYTHON_MS = 600_000;

/** @type {OwnPython | null} */
let ownPython = null;

/** @param {OwnPython} python The browser edition gives this before it starts a page. */
export function useOwnPython(python) {
  ownPython = python;
}

export function inBrowser() {
  return ownPython !== null;
}

export function keeping() {
  return ownPython?.keeping();
}

/**
 * @param {string} address
 * @param {RequestInit} options
 */
export function send(address, options) {
  return ownPython ? ownPython.send(address, options) : fetch(address, options);
}

/** @param {number} overNetwork How long an answer is waited for, in milliseconds. */
export function patience(overNetwork) {
  return ownPython ? OWN_PYTHON_MS : overNetwork;
}
