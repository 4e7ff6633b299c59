// Taking a seat.

/** @import { App } from "../table/app.js" */
import { postWithRetry } from "../core/actions.js";
import { h } from "../core/dom.js";
import { findCampaign, goAndJoin, serverRoot } from "../core/home.js";
import { isText } from "../core/storage.js";
import { controlOf } from "../ui/forms.js";
import { joinForm, personalLinkFold } from "../ui/join-form.js";
import { panel } from "../ui/widgets.js";
import { returnToSeat } from "./own-seat.js";

/** @param {App} app */
export function joinPanel(app) {
  const { memory, table } = app;
  const name = {
    value: memory.recall("draft:name", isText),
    oninput: (/** @type {Event} */ event) => memory.remember("draft:name", controlOf(event).value),
  };
  const scanned = new URLSearchParams(location.search).get("code");
  return panel(
    "Join the table",
    table.loaded &&
      h("p.warning", "This device has no seat now. Join again, and say who you were."),
    joinForm((code, typed) => joinWherever(app, code, typed), scanned, name),
    personalLinkFold((pasted) => returnToSeat(app, pasted)),
    h(
      "p.quiet",
      "An unofficial table for Jeff Moore’s High Five and Five by Five. Designers: try ",
      h("a", { href: "lab" }, "the odds lab"),
      ".",
    ),
  );
}

/**
 * Do what the link that opened the page asks: return to a seat, or join with no more typing.
 * @param {App} app
 */
export async function followLink(app) {
  const query = new URLSearchParams(location.search);
  const given = new URLSearchParams(location.hash.slice(1));
  const code = query.get("code");
  if (given.has("seat")) {
    const link = location.hash;
    history.replaceState(null, "", location.pathname);
    await returnToSeat(app, link);
  } else if (code && (query.has("solo") || given.has("name"))) {
    const name = given.get("name") || app.memory.recall("draft:name", isText) || "Player";
    if (!app.client.token) await join(app, code, name);
    if (app.client.token) history.replaceState(null, "", `?${new URLSearchParams({ code })}`);
  }
}

/**
 * A code that was typed may be for another of the server's campaigns.
 * @param {App} app
 * @param {string} code
 * @param {string} name
 */
async function joinWherever(app, code, name) {
  if (code === new URLSearchParams(location.search).get("code")) {
    const key = new URLSearchParams(location.hash.slice(1)).get("key");
    if (key) return join(app, key, name);
  }
  const here = new URL("./", location.href).href;
  const address = serverRoot() ? await app.attempt(() => findCampaign(code)) : here;
  if (address === here) await join(app, code, name);
  else if (address) goAndJoin(address, code, name);
}

/**
 * @param {App} app
 * @param {string} code
 * @param {string} name
 */
async function join(app, code, name) {
  const { client, memory, page } = app;
  // Kept until the join succeeds, so that a retry or a second tab takes the same seat.
  const id = memory.recall("join", isText) || crypto.getRandomValues(new Uint32Array(4)).join("-");
  memory.remember("join", id);
  const request = { id, code, name };
  page.showSending(true);
  const joined = await app.attempt(() => postWithRetry(client, "join", request));
  page.showSending(false);
  if (!joined) return;
  memory.forget("join");
  await app.takeSeat(/** @type {Api.Joined} */ (joined).token);
}
