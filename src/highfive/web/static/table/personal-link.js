// The link that returns a player to their seat from any browser.

/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { linkToCopy } from "../ui/links.js";

/**
 * @param {App} app
 * @param {string} address Of the player's page.
 * @param {Api.SeatView} [seat] Whose it is, when the GM asks.
 */
export async function openPersonalLink(app, address, seat) {
  app.page.showSending(true);
  const made = await app.attempt(() => app.client.post("personal-link", { seat: seat?.id }));
  app.page.showSending(false);
  if (!made) return;
  const link = `${address}#seat=${/** @type {Api.Joined} */ (made).token}&of=${document.body.dataset.campaign}`;
  app.page.open(seat ? `${seat.name}’s personal link` : "Your personal link", () => [
    h("p", "It opens this seat in any browser, so keep it from other people."),
    linkToCopy("The link", link),
    h(
      "p.quiet",
      "If the table has a new address, go there and paste this under “I have a personal link”.",
      seat && " To revoke it, shut it out under Players.",
    ),
  ]);
}
