// The ways to join, kept fresh while they are being drawn.

/** @import { App } from "./app.js" */
import { NoAnswer, Refusal } from "../core/client.js";
import { h } from "../core/dom.js";
import { isText } from "../core/storage.js";

/** The computer may join another network at any time, so we ask again while the code is drawn. */
const FRESH_MS = 4000;
const WHILE_A_TUNNEL_STARTS_MS = 500;

export class Invite {
  #app;
  /** @type {Api.Invite | null} */
  #invite = null;
  /** The code that we have lately asked about, if we have. */
  #askedFor = "";
  #timer = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  get code() {
    const { screen, me } = this.#app.table.view;
    return screen?.code ?? me.code ?? "";
  }

  links() {
    const { code } = this;
    if (this.#askedFor !== code) this.#ask(code);
    return this.#invite?.code === code ? this.#invite.links : [];
  }

  /** How far-away players reach the table, and the link to send them once there is one. */
  farAway() {
    const links = this.links();
    if (!this.#invite) return null;
    const { far_away } = this.#invite;
    const link = links.find(({ address }) => address === far_away.address);
    return { ...far_away, link: link && this.toSend(link) };
  }

  /**
   * A link that works however many wrong codes strangers have sent.
   * @param {Api.Link} link
   */
  toSend({ url }) {
    return `${url}#key=${this.#invite?.key}`;
  }

  refresh() {
    return this.#ask(this.code);
  }

  /** The link that players are shown. */
  chosen() {
    const links = this.links();
    const preferred = this.#app.preferences.recall("address", isText);
    return links.find(({ address }) => address === preferred) ?? links.at(0);
  }

  /** @param {string} code */
  async #ask(code) {
    const { client, page } = this.#app;
    this.#askedFor = code;
    try {
      this.#invite = /** @type {Api.Invite} */ (await client.get("invite"));
    } catch (error) {
      // The page's banner already says when the table cannot be reached.
      if (!(error instanceof NoAnswer || error instanceof Refusal)) throw error;
    }
    page.redraw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => {
        this.#askedFor = "";
        page.redraw();
      },
      this.#invite?.far_away.state === "starting" ? WHILE_A_TUNNEL_STARTS_MS : FRESH_MS,
    );
  }
}

/**
 * A short address for a campaign. It asks for the code even on a phone that has a seat in another.
 * @param {string} address
 */
export function toType(address) {
  return address.replace(/\/c\/[0-9a-f]+$/, "/join");
}

/**
 * The QR code, the address and the join code.
 * @param {Invite} invite
 */
export function joinCode(invite) {
  const link = invite.chosen();
  return h(
    "div.join-code",
    link && h("img", { src: link.qr, alt: `QR code for ${link.url}` }),
    h("p", h("small", "To join"), h("b", invite.code), link && h("span", toType(link.address))),
  );
}
