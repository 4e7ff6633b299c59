// Taking a question away: as a file, to a table, or as a link. Files are made from the form as it
// stands, so they are never of an older question.

/** @import { Fields } from "./requests.js" */
import { byId } from "../core/dom.js";
import { browserPage } from "../core/pages.js";
import { isText, Memory } from "../core/storage.js";
import { inBrowser } from "../core/transport.js";
import { pngOf } from "../ui/png.js";
import { saveFile } from "../ui/saving.js";
import { post, QUICK_MS, SLOW_MS } from "./requests.js";

/**
 * @param {string} name That of a PNG stands for the server's SVG, drawn here.
 * @param {Fields} fields
 */
export async function download(name, fields) {
  const svgName = name.replace(/\.png$/, ".svg");
  const file = await post(svgName, fields, SLOW_MS);
  saveFile(name === svgName ? file : await pngOf(await file.text()), name);
}

/** @param {Fields} fields */
export async function playByTheseRules(fields) {
  const file = await post("house-rules.toml", fields, QUICK_MS);
  const campaign = new Memory().recall("gm's campaign", isText) ?? "";
  const page = inBrowser() ? browserPage("gm", campaign) : "gm";
  location.assign(`${page}#rules=${encodeURIComponent(await file.text())}`);
}

/**
 * Over plain HTTP there is no `navigator.clipboard`, so this copies the old way.
 * @param {HTMLElement} button
 */
export function copyLink(button) {
  const link = /** @type {HTMLInputElement} */ (byId("link"));
  link.select();
  if (document.execCommand("copy")) button.textContent = "Copied";
}
