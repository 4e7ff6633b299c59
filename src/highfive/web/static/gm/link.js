// The link that opened the GM's screen. Its fragment never reaches a server or a log.

/** @import { App } from "../table/app.js" */
import { Client, NoAnswer, Refusal } from "../core/client.js";
import { campaignHere, clearFragment } from "../core/pages.js";
import { openSettings } from "./settings.js";

const BAD_LINK = "That GM link is for another campaign, or has been revoked.";

/**
 * Take what the fragment holds, and clear it.
 * @param {App} app
 */
export async function followLink(app) {
  const given = new URLSearchParams(location.hash.slice(1));
  clearFragment();
  const token = given.get("token");
  if (token) await tryToken(app, token);
  if (app.client.token) {
    // The lab then offers its rules to this table.
    app.preferences.remember("gm", true);
    app.preferences.remember("gm's campaign", campaignHere());
  }
  const rules = given.get("rules");
  if (rules) app.whenLoaded(() => openSettings(app, rules));
}

/**
 * The token that this browser has is replaced only by one that is known to work.
 * @param {App} app
 * @param {string} token
 */
async function tryToken(app, token) {
  if (!/^[\w-]+$/.test(token)) {
    app.page.tell(BAD_LINK);
    return;
  }
  try {
    // Keep a token of our own, so that revoking the others ends the link that we came by too.
    const own = /** @type {Api.Joined} */ (await new Client(token).post("gm-link", {}));
    app.takeSeat(own.token);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    const bad = error instanceof Refusal && ["token", "forbidden"].includes(error.code);
    if (bad) app.page.tell(BAD_LINK);
    else if (!app.client.token) app.takeSeat(token);
  }
}
