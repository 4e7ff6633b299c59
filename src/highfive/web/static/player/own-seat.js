// Keeping a way back to one's seat, and using it.

/** @import { App } from "../table/app.js" */
import { Client, Refusal } from "../core/client.js";
import { h } from "../core/dom.js";
import { homeLink, serverRoot } from "../core/home.js";
import { openPersonalLink } from "../table/personal-link.js";
import { button, buttonRow, folded } from "../ui/widgets.js";

const BAD_LINK = "That personal link is for another campaign, or the GM has revoked it.";
const NO_LINK = "That is not a whole personal link. Copy all of it, and paste it again.";

/** @param {App} app */
export function ownSeatFold(app) {
  const home = homeLink();
  return folded(
    "Your seat",
    buttonRow(
      button("My personal link", () => openPersonalLink(app, new URL(".", location.href).href)),
      serverRoot() && h("a.button", { href: `${serverRoot()}join` }, "Join another campaign"),
      home && h("a.button", { href: home }, "Your campaigns"),
    ),
  );
}

/**
 * The token that this browser has is replaced only by one that is known to work.
 * @param {App} app
 * @param {string} link
 */
export async function returnToSeat(app, link) {
  const token = /#seat=([0-9a-f]{64})/.exec(link)?.[1];
  if (!token) return app.page.tell(NO_LINK);
  try {
    await new Client(token).get("view");
    await app.takeSeat(token);
  } catch (error) {
    if (error instanceof Refusal && error.code === "token") app.page.tell(BAD_LINK);
    else app.explain(error);
  }
}
