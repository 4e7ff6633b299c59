// The way from a campaign's pages to the server's other campaigns, if it has any.

import { Client } from "./client.js";
import { isText, Memory } from "./storage.js";
import { inBrowser } from "./transport.js";

/** The server's own address, relative to this page. Undefined if it serves one campaign alone. */
export function serverRoot() {
  return document.body.dataset.root;
}

/** The token that opens the home page, if this browser has been given one. */
export function ownerToken() {
  if (inBrowser()) return "unchecked";
  return new Memory().recall("owner", isText) ?? null;
}

/** The home page's address, if this browser can open it. */
export function homeLink() {
  if (inBrowser()) return "home.html";
  return serverRoot() && ownerToken() ? `${serverRoot()}home` : null;
}

/**
 * The address of a campaign's player's page, which its other pages are beside.
 * @param {string} path As the API gives it.
 */
export function campaignAddress(path) {
  return new URL(`${serverRoot()}${path && `${path.slice(1)}/`}`, location.href).href;
}

/**
 * The address of the campaign that a join code is for.
 * @param {string} code
 */
export async function findCampaign(code) {
  const found = await new Client(null, serverRoot()).post("find", { code });
  return campaignAddress(/** @type {Api.Found} */ (found).path);
}

/**
 * Go to a campaign, where the page joins by itself unless this browser has a seat there.
 * @param {string} address
 * @param {string} code
 * @param {string} name
 */
export function goAndJoin(address, code, name) {
  location.assign(`${address}?${new URLSearchParams({ code })}#${new URLSearchParams({ name })}`);
}

/**
 * What a personal link holds, or null if the text has no whole one in it.
 * @param {string} text
 */
export function readPersonalLink(text) {
  const found = /#seat=([0-9a-f]{64})(?:&of=([0-9a-f]+))?/.exec(text);
  return found && { fragment: found[0], token: found[1], campaign: found[2] };
}
