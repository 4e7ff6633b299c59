// The link that opened the shared screen. Its fragment never reaches a server or a log.

/** @import { App } from "../table/app.js" */
import { Client, NoAnswer, Refusal } from "../core/client.js";
import { clearFragment } from "../core/pages.js";

const BAD_LINK = "That link has been revoked, or is not a link to this table’s shared screen.";

/**
 * Take the fragment's token if it is a shared screen's, and clear it from the address.
 * @param {App} app
 */
export async function followLink(app) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  try {
    const good = await isForTheScreen(token);
    clearFragment();
    if (good) app.takeSeat(token);
    else if (app.client.token) app.page.tell(BAD_LINK);
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    app.page.tell(`${error.message} Reload this page.`);
  }
}

/**
 * Any other seat's token would put its secrets on the TV.
 * @param {string} token
 */
async function isForTheScreen(token) {
  if (!/^[\w-]+$/.test(token)) return false;
  try {
    const view = /** @type {Api.View} */ (await new Client(token).get("view"));
    return view.me.id === "screen";
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
