// Asking the lab. Like the API's client, it throws a Refusal or NoAnswer.

import { NoAnswer, overNetwork, Refusal } from "../core/client.js";
import { inBrowser, patience, send } from "../core/transport.js";

/** @typedef {Record<string, string>} Fields */

export const QUICK_MS = 15_000;
export const SLOW_MS = 120_000;

/**
 * Post a question, which may be too long for an address.
 * @param {string} path After `lab/`, which is relative so that a proxy may add a sub-path.
 * @param {Fields} fields
 * @param {number} timeout
 * @param {AbortController} [control] With which the caller may give the request up.
 */
export async function post(path, fields, timeout, control = new AbortController()) {
  const timer = setTimeout(() => control.abort(), patience(timeout));
  try {
    const options = { method: "POST", body: new URLSearchParams(fields), signal: control.signal };
    const response = await overNetwork(send(`lab/${path}`, options));
    if (response.ok) return await overNetwork(response.blob());
    const failure = await overNetwork(response.json());
    if (typeof failure?.error !== "string") throw new NoAnswer(); // a proxy's page
    throw new Refusal(failure);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * One part of the page, drawn by the server.
 * @param {string} name
 * @param {Fields} fields
 * @param {number} timeout
 * @param {AbortController} [control]
 */
export async function fetchPart(name, fields, timeout, control) {
  const html = await (await post(`parts/${name}`, fields, timeout, control)).text();
  return new DOMParser().parseFromString(html, "text/html").body;
}

/**
 * What to say of a request that failed, and whether it may work later. A fault of the page's own
 * is thrown on, so that it never poses as the network's.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof NoAnswer) {
    const text = inBrowser() ? "The lab could not be loaded." : "The server does not answer.";
    return { text, passing: true };
  }
  if (error instanceof Refusal) {
    return { text: error.message, passing: ["too_fast", "not_loaded"].includes(error.code) };
  }
  throw error;
}
