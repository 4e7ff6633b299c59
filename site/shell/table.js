// Starting a page that shows campaigns: seat it, and then run its script as a server's page would.

/** @import { Tabs } from "./tabs.js" */
import { Refusal } from "../core/client.js";
import { browserPage, campaignHere, holdsMyHero, MY_HERO } from "../core/pages.js";
import { Memory } from "../core/storage.js";
import { useOwnPython } from "../core/transport.js";
import { listCampaigns, newSoloGame, newTable, sitAt } from "./campaigns.js";

/** @type {Record<string, string>} The seat that a page takes. Any other brings its own token. */
const ROLES = { gm: "gm", player: "player", hero: "player" };
const NOT_HERE =
  "That campaign is not in this browser. A campaign stays on the device that made it, unless it is downloaded there and opened here.";
const NOT_STORED =
  "This browser lets High Five store nothing, so that campaign ended with its page.";

export class TablePages {
  #tabs;
  #path = "";
  #isPromised = false;
  #shown = location.pathname;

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
    if (page === "hero" && !campaignHere()) nameCampaign(page, await myHero());
    if (page === "gm" && location.hash.startsWith("#rules=") && !(await isHere(campaignHere()))) {
      nameCampaign(page, await newTable()); // The lab has sent rules, and there is no table yet.
    }
    const role = ROLES[page];
    try {
      const { path, identity, token } = await sitAt(campaignHere(), role);
      this.#path = path;
      document.body.dataset.campaign = identity;
      if (role) new Memory(identity).remember(role, token);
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

/** The id of the campaign that holds this device's hero. One with heroes in it comes first. */
async function myHero() {
  const found = (await listCampaigns()).filter(holdsMyHero);
  const best = found.find(({ heroes }) => heroes.length) ?? found.at(0);
  return best?.id ?? (await newSoloGame(MY_HERO));
}

/** @param {string} id */
async function isHere(id) {
  return (await listCampaigns()).some((campaign) => campaign.id === id);
}

/**
 * @param {"hero" | "gm"} page
 * @param {string} id
 */
function nameCampaign(page, id) {
  history.replaceState(null, "", browserPage(page, id) + location.hash);
}
