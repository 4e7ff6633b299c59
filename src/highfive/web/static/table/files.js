// Downloads and printing, which need the token and so cannot be plain links.

/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { pageAddress } from "../core/pages.js";
import { saveFile } from "../ui/saving.js";

/**
 * @param {App} app
 * @param {string} path
 * @param {string} [fileName] It follows the campaign's name.
 * @param {Record<string, string>} [query]
 */
export async function download(app, path, fileName = path, query = {}) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const address = `${path}?${new URLSearchParams({ ...query, zone })}`;
  const file = await app.attempt(() => app.client.download(address));
  if (file) saveFile(file, `${app.table.view.name} ${fileName}`);
}

/**
 * @param {App} app
 * @param {string} label
 * @param {string} query For /api/print.
 */
export function printLink(app, label, query) {
  return h("a.button", { href: printAddress(app, query), target: "_blank" }, label);
}

/**
 * @param {App} app
 * @param {string} query For /api/print.
 */
export function printAddress({ table }, query) {
  return `${pageAddress("paper")}#as=${table.view.me.gm ? "gm" : "player"}&${query}`;
}
