// Handing the browser a file to keep.

import { h } from "../core/dom.js";

const KEPT_FOR_DOWNLOAD_MS = 60_000;

/**
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  /** @type {HTMLElement} */ (h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR_DOWNLOAD_MS);
}
