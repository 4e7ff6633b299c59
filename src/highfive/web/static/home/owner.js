// What the home page knows, and how it asks for things. Every part of the page is handed this.

import { Client, NoAnswer, Refusal } from "../core/client.js";
import { campaignAddress, ownerToken } from "../core/home.js";
import { browserPage, pageToPlay } from "../core/pages.js";
import { Memory } from "../core/storage.js";
import { inBrowser } from "../core/transport.js";
import { Page } from "../ui/page.js";

const NO_ANSWER = "High Five did not answer. If it has quit, start it again.";
const STOPPED = "High Five stopped before it answered. Reload this page.";

export class Owner {
  page = new Page();
  client = new Client(ownerToken());
  /** @type {Api.CampaignList | null} */
  list = null;
  hasQuit = false;
  #busy = false;

  /**
   * The token that this browser has is replaced only by one that is known to work.
   * @param {string} token
   */
  async tryToken(token) {
    if (!/^\w+$/.test(token)) return;
    const client = new Client(token);
    const list = await this.#attempt(() => client.getSlowly("campaigns"));
    if (!list) return;
    new Memory().remember("owner", token);
    this.client = client;
  }

  async refresh() {
    if (!this.client.token || this.hasQuit) return;
    const list = await this.#attempt(() => this.client.getSlowly("campaigns"));
    if (list) this.list = /** @type {Api.CampaignList} */ (list);
    this.page.redraw();
  }

  /**
   * Make one request at a time, so that a double tap makes one copy. Gives null if it failed.
   * @template T
   * @param {(client: Client) => Promise<T>} request
   */
  async ask(request) {
    if (this.#busy) return null;
    this.#busy = true;
    this.page.tell("");
    this.page.showSending(true);
    try {
      const answer = await this.#attempt(() => request(this.client));
      if (answer) await this.refresh();
      return answer;
    } finally {
      this.#busy = false;
      this.page.showSending(false);
    }
  }

  /**
   * @param {string} campaign Its id.
   * @param {string} what
   * @param {object} [body]
   */
  change(campaign, what, body) {
    return this.ask((client) => client.postSlowly(`campaigns/${campaign}/${what}`, body));
  }

  /** @param {Api.ListedCampaign} campaign */
  async enter(campaign, { asGm = false } = {}) {
    // In the browser edition a page seats itself, so going there needs no room in storage.
    this.goTo(inBrowser() ? campaign : await this.change(campaign.id, "open"), { asGm });
  }

  /**
   * Go to a campaign's GM's screen, or to the game itself if it has no GM.
   * @param {unknown} opened What the server answered, or null if it refused.
   */
  goTo(opened, { replace = false, asGm = false } = {}) {
    if (!opened) return;
    const address = addressOf(/** @type {Api.OpenedCampaign} */ (opened), asGm);
    this.page.closeDialogs();
    if (replace) location.replace(address);
    else location.assign(address);
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   */
  async #attempt(request) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
      if (error instanceof Refusal) this.page.tell(error.message);
      else this.page.tell(inBrowser() ? STOPPED : NO_ANSWER);
      return null;
    }
  }
}

/**
 * @param {Api.OpenedCampaign} campaign
 * @param {boolean} asGm
 */
function addressOf(campaign, asGm) {
  if (inBrowser()) return asGm ? browserPage("gm", campaign.id) : pageToPlay(campaign);
  const { path, gm_token, join_code, no_gm } = campaign;
  const page = no_gm && !asGm ? `?code=${join_code}&solo=1` : `gm#token=${gm_token}`;
  return campaignAddress(path) + page;
}
