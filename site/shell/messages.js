// What pages, tabs and the worker say to each other. There are only types here.

/**
 * @typedef {object} Request
 * @property {"request"} type
 * @property {string} id Unique among all tabs.
 * @property {string} method
 * @property {string} address A path and a query.
 * @property {[string, string][]} headers
 * @property {ArrayBuffer} body
 */

/** @typedef {Request | {type: "cancel", id: string}} Asking */

/**
 * @typedef {{type: "head", id: string, status: number, headers: [string, string][]}
 *   | {type: "body", id: string, bytes: Uint8Array, more: boolean}
 *   | {type: "lost", id: string}} Reply
 */

/**
 * Why Python has stopped, or did not start.
 * @typedef {"download" | "full" | "unstored" | "overtaken" | "newer" | "version" | "fault"} Cause
 */

/** @typedef {{type: "start", packages: string[]} | {type: "open"} | Asking} ToWorker */

/**
 * @typedef {{type: "progress", share: number}
 *   | {type: "done", stores?: boolean}
 *   | {type: "stopped", cause: Cause, detail?: string}
 *   | Reply} FromWorker
 */

/**
 * The tab whose Python answers them all.
 * @typedef {object} Leader
 * @property {string} tab
 * @property {number} since When it read the stored campaigns.
 * @property {boolean} stores Whether the browser lets it store them.
 * @property {string} version
 */

/**
 * @typedef {{type: "who leads"}
 *   | {type: "leading", leader: Leader}
 *   | {type: "leaving", tab: string, refusal?: string}
 *   | {type: "asking", to: string, at: number, asking: Asking}
 *   | {type: "reply", reply: Reply}} BetweenTabs
 */

export {};
