// The join code and its QR code.

/** @import { App } from "../table/app.js" */
/** @import { Prep } from "./prep/prep.js" */
import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { Invite, toType } from "../table/invite.js";
import { bound, field, select } from "../ui/forms.js";
import { linkToCopy } from "../ui/links.js";
import { buttonRow, folded } from "../ui/widgets.js";
import { discordButton } from "./discord.js";
import { farAwayButton } from "./far-away.js";

const LOOPBACK = /\/\/(127\.|localhost|\[::1\])/;
const ADVICE = [
  "Put it on the same Wi-Fi as this computer, with any VPN off.",
  "Guest, hotel and campus networks often keep devices apart. Use a phone’s hotspot instead: it needs no internet.",
  "Let High Five (or Python) through this computer’s firewall.",
  "The address begins with http, not https.",
];

/**
 * Whether players are still being waited for, so that the way to join is worth its room.
 * @param {Prep} prep
 */
export function isGathering({ app, current }) {
  const { view, screen, log } = app.table;
  if (view.fight) return false;
  if (!screen.seats.length && !inBrowser()) return true;
  const hasBegun =
    current ||
    view.foes.some((foe) => !foe.hidden) ||
    log.some(({ kind }) => ["roll", "call", "card", "scene"].includes(kind));
  const isFull =
    screen.seats.length > 1 &&
    screen.seats.every((seat) => seat.hero) &&
    view.heroes.every((hero) => hero.player);
  return !hasBegun && !isFull;
}

export class Invitation {
  #app;
  #invite;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#invite = new Invite(app);
  }

  /** The link that players are shown. */
  chosen() {
    return this.#invite.chosen();
  }

  /** The address of the player's page that works from furthest away. */
  widestAddress() {
    const address = this.#invite.farAway()?.address || this.chosen()?.address;
    return address ? `${address}/` : new URL(".", location.href).href;
  }

  draw() {
    const { table, preferences, page } = this.#app;
    const { code } = table.screen;
    const link = this.chosen();
    if (!link) return h("p.code.centred", code);
    /** @type {[string, string][]} */
    const addresses = this.#invite.links().map(({ address }) => [address, address]);
    const choice = bound(link.address, (address) => {
      preferences.remember("address", address);
      page.redraw();
    });
    return [
      h("img.qr", { src: link.qr, alt: `QR code for ${link.url}` }),
      h(
        "p.centred",
        "Or go to ",
        h("b.address", toType(link.address)),
        " and type ",
        h("span.code", code),
      ),
      LOOPBACK.test(link.address) &&
        h(
          "p.warning",
          "Only this computer can reach that address. Connect it to a network. If you started the table with --host, leave that out.",
        ),
      addresses.length > 1 &&
        field("This computer has several addresses", select("address", addresses, choice)),
      folded(
        "A phone cannot connect?",
        h(
          "ul",
          ADVICE.map((line) => h("li", line)),
        ),
        linkToCopy("Or send it this link", this.#invite.toSend(link)),
      ),
      buttonRow(farAwayButton(this.#app, this.#invite), discordButton(this.#app)),
    ];
  }
}
