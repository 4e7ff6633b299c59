// Links to send and to follow.

import { h } from "../core/dom.js";
import { field, input } from "./forms.js";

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
 * @param {string} selector
 * @param {string} href
 * @param {string} label
 */
export function outsideLink(selector, href, label) {
  return h(selector, { href, target: "_blank", rel: "noreferrer" }, label);
}
