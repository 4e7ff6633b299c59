// Keeping a way back to one's seat, and using it.

/** @import { App } from "../table/app.js" */
import { Client, Refusal } from "../core/client.js";
import { h } from "../core/dom.js";
import { findCampaign, homeLink, readPersonalLink, serverRoot } from "../core/home.js";
import { openPersonalLink } from "../table/personal-link.js";
import { NO_LINK } from "../ui/join-form.js";
import { button, buttonRow, folded } from "../ui/widgets.js";

const BAD_LINK = "That personal link is for another campaign, or the GM has revoked it.";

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
  const found = readPersonalLink(link);
  if (!found) return app.page.tell(NO_LINK);
  const { token, campaign, fragment } = found;
  try {
    if (campaign && campaign !== document.body.dataset.campaign && serverRoot()) {
      location.assign(`${await findCampaign(campaign)}${fragment}`);
      return;
    }
    await new Client(token).get("view");
    await app.takeSeat(token);
  } catch (error) {
    if (error instanceof Refusal && ["token", "forbidden"].includes(error.code))
      app.page.tell(BAD_LINK);
    else app.explain(error);
  }
}
