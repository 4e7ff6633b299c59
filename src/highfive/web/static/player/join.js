// Taking a seat.

/** @import { App } from "../table/app.js" */
import { postWithRetry } from "../core/actions.js";
import { h } from "../core/dom.js";
import { isText } from "../core/storage.js";
import { controlOf, field, form, input, submit } from "../ui/forms.js";
import { panel } from "../ui/widgets.js";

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
      h("p.warning", "This device has no seat now. Join again, and ask the GM for yours."),
    form(
      (answers) => join(app, answers.text("code"), answers.text("name")),
      field(
        "Your name",
        input("name", { required: true, maxlength: 80, autofocus: true, ...name }),
      ),
      field(
        "The code on the GM’s screen",
        input("code", {
          value: scanned,
          required: true,
          autocapitalize: "characters",
          spellcheck: "false",
        }),
      ),
      submit("Join", { class: "big" }),
    ),
    h(
      "p.quiet",
      "An unofficial table for Jeff Moore’s High Five and Five by Five. Designers: try ",
      h("a", { href: "lab" }, "the odds lab"),
      ".",
    ),
  );
}

/**
 * Join with no typing, if the link is one for solo play and this browser has no seat yet.
 * @param {App} app
 */
export async function joinAlone(app) {
  const query = new URLSearchParams(location.search);
  const code = query.get("code");
  if (!code || !query.has("solo")) return;
  if (!app.client.token) await join(app, code, app.memory.recall("draft:name", isText) || "Player");
  if (app.client.token) history.replaceState(null, "", `?${new URLSearchParams({ code })}`);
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
