// Links to send and to follow, and files to keep.

import { h } from "../core/dom.js";
import { field, input } from "./forms.js";

const KEPT_FOR_DOWNLOAD_MS = 60_000;

/**
 * @param {string} label
 * @param {string} link
 */
export function linkToCopy(label, link) {
  /** @param {Event} event Over plain HTTP there is no `navigator.clipboard`. */
  function copy(event) {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    button.parentElement?.querySelector("input")?.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
  }
  return h(
    "div.stack",
    { key: link },
    field(label, input("link", { readonly: true, value: link })),
    h("button.primary", { onclick: copy }, "Copy the link"),
  );
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  /** @type {HTMLElement} */ (h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR_DOWNLOAD_MS);
}

/**
 * @param {string} selector
 * @param {string} href
 * @param {string} label
 */
export function outsideLink(selector, href, label) {
  return h(selector, { href, target: "_blank", rel: "noreferrer" }, label);
}
