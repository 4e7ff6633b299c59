// Starting a page that shows campaigns: seat it, and then run its script as a server's page would.

/** @import { Tabs } from "./tabs.js" */
import { Client, Refusal } from "../core/client.js";
import { browserPage, campaignHere } from "../core/pages.js";
import { Memory } from "../core/storage.js";
import { useOwnPython } from "../core/transport.js";

/** @type {Record<string, string>} The seat that a page takes. Any other brings its own token. */
const ROLES = { gm: "gm", player: "player", hero: "player" };
const NOT_HERE =
  "That campaign is not in this browser. A campaign stays on the device that made it, unless it is downloaded there and opened here.";
const NOT_STORED =
  "This browser lets High Five store nothing, so that campaign ended with its page.";

/** @typedef {{id: string, path: string, identity: string, token: string | null}} Entered */

export class TablePages {
  #tabs;
  #path = "";
  #isPromised = false;
  #shown = location.pathname;
  /** For the routes that are of no one campaign. */
  owner = new Client(null, "/");

  /** @param {Tabs} tabs */
  constructor(tabs) {
    this.#tabs = tabs;
    useOwnPython({
      send: (address, options) =>
        tabs.send(address.startsWith("/") ? address : `${this.#path}/${address}`, options),
      keeping: () => {
        if (!tabs.stores) return "none";
        return this.#isPromised ? "promised" : "unpromised";
      },
    });
    // The front page turns into another, so Back may lead to a page that is not the one shown.
    addEventListener("popstate", () => location.pathname !== this.#shown && location.reload());
  }

  /** Start the page that the document and its address now name. */
  async start() {
    const page = document.body.dataset.page ?? "";
    this.#shown = location.pathname;
    await this.#tabs.connect();
    if (page !== "home") await this.#sit(page);
    await this.#askToKeep();
    await import(`../${page}/main.js`);
  }

  /** @param {string} page */
  async #sit(page) {
    const role = ROLES[page];
    const entered = await this.#enter(page, role);
    this.#path = entered.path;
    document.body.dataset.campaign = entered.identity;
    if (role) new Memory(entered.identity).remember(role, entered.token);
    if (page === "hero") history.replaceState(null, "", browserPage("hero", entered.id));
  }

  /**
   * @param {string} page
   * @param {string} [role]
   */
  async #enter(page, role) {
    const campaign = encodeURIComponent(campaignHere() || "none");
    const route = page === "hero" ? "campaigns/my-hero" : `campaigns/${campaign}/sit`;
    try {
      return /** @type {Entered} */ (await this.owner.post(route, { role }));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "no_campaign")) throw error;
      throw new Refusal({ code: error.code, error: this.#tabs.stores ? NOT_HERE : NOT_STORED });
    }
  }

  /** Firefox asks its user, whom we do not wait for. Over plain HTTP there is no asking. */
  async #askToKeep() {
    if (!navigator.storage?.persist) return;
    this.#isPromised = await navigator.storage.persisted().catch(() => false);
    navigator.storage.persist().then(
      (granted) => {
        this.#isPromised = granted;
      },
      () => {}, // It stays unpromised.
    );
  }
}
