// The addresses of a campaign's pages. In the browser edition each page is a file, and its query
// names the campaign.

import { inBrowser } from "./transport.js";

/** @typedef {"player" | "gm" | "screen" | "paper" | "lab" | "hero"} PageName */

export const MY_HERO = "My hero";

/** In the browser edition, the id of this page's campaign. */
export function campaignHere() {
  return new URLSearchParams(location.search).get("campaign") ?? "";
}

/**
 * Another page of this campaign.
 * @param {PageName} page
 * @param {Record<string, string>} [query]
 */
export function pageAddress(page, query = {}) {
  if (inBrowser()) return browserPage(page, page === "lab" ? "" : campaignHere(), query);
  return withQuery(page === "player" ? "./" : page, query);
}

/**
 * A page of the browser edition.
 * @param {PageName} page
 * @param {string} campaign Its id, or "" for a page that is of none.
 * @param {Record<string, string>} [query]
 */
export function browserPage(page, campaign, query = {}) {
  return withQuery(`${page}.html`, campaign ? { campaign, ...query } : query);
}

/**
 * It is known by its name, which also comes back with a downloaded copy.
 * @param {{name: string, no_gm: boolean}} campaign
 */
export function holdsMyHero({ name, no_gm }) {
  return inBrowser() && no_gm && name.startsWith(MY_HERO);
}

/**
 * In the browser edition, the page on which a campaign is played.
 * @param {{id: string, name: string, no_gm: boolean}} campaign
 */
export function pageToPlay(campaign) {
  if (!campaign.no_gm) return browserPage("gm", campaign.id);
  return browserPage(holdsMyHero(campaign) ? "hero" : "player", campaign.id);
}

/** Take a token out of the address bar. */
export function clearFragment() {
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {string} address
 * @param {Record<string, string>} query
 */
function withQuery(address, query) {
  const text = String(new URLSearchParams(query));
  return text ? `${address}?${text}` : address;
}
