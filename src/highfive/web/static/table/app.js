// One seat's page: what it knows, how it is drawn and how it acts. Every panel is handed this.

/** @import { Child } from "../core/dom.js" */
import { Client, NoAnswer, Refusal } from "../core/client.js";
import { Connection } from "../core/connection.js";
import { storyOf } from "../core/log.js";
import { isText, Memory } from "../core/storage.js";
import { Table } from "../core/table.js";
import { inBrowser } from "../core/transport.js";
import { Page } from "../ui/page.js";
import { Pictures } from "./pictures.js";
import { Sender } from "./sender.js";
import { gmsThrows, hasDice, ownThrows, spokenThrow, watch } from "./throws.js";

const MOST_ANNOUNCED = 6;
const MINUTE_MS = 60_000;

export class App {
  page = new Page();
  /** What this browser remembers of this campaign. */
  memory = new Memory(document.body.dataset.campaign);
  /** What it remembers whatever the campaign. */
  preferences = new Memory();
  client = new Client();
  table = new Table(this.client);
  connection = new Connection(this.client, {
    onView: (view) => this.#show(view),
    onOnline: (online, why) => this.page.showOnline(online, why),
    onBadToken: (refusal) => this.#loseSeat(refusal),
  });
  pictures = new Pictures(this);
  /** @type {((name: string) => unknown) | undefined} What a tap on `[[a name]]` in notes does. */
  followName;
  /**
   * What is watched before a new view is drawn, so that nothing gives its dice away.
   * @type {(fresh: Api.Entry[], view: Api.View) => Promise<void>}
   */
  leadUp = async (fresh, view) => {
    const thrown = this.#throwsIn(fresh, view);
    if (thrown.length) await watch(this, thrown);
  };
  #sender = new Sender(this);
  #role;
  /** @type {(() => void)[]} */
  #waitingForView = [];
  /** @type {(() => unknown)[]} */
  #watchers = [];

  /** @param {"player" | "gm" | "screen"} role The name under which its token is kept. */
  constructor(role) {
    this.#role = role;
    this.client.token = this.memory.recall(role, isText) ?? null;
  }

  /** @param {() => Child} contents */
  start(contents) {
    this.page.start(contents);
    this.connection.start();
    // The offer of a download comes with time, and not with a view.
    if (inBrowser()) setInterval(this.page.redraw, MINUTE_MS);
    // A second tab follows the first to its seat.
    addEventListener("storage", () => {
      const token = this.memory.recall(this.#role, isText);
      if (token && token !== this.client.token) this.takeSeat(token);
    });
  }

  /** @param {string} token */
  takeSeat(token) {
    this.client.token = token;
    this.memory.remember(this.#role, token);
    this.page.tell("");
    return this.connection.restart();
  }

  /** @param {() => void} then */
  whenLoaded(then) {
    if (this.table.loaded) then();
    else this.#waitingForView.push(then);
  }

  /** @param {() => unknown} watcher Called once each view has been drawn. */
  afterEachView(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Send an action. Nothing is ever queued for later.
   * @param {Api.Action} action
   * @param {(reply: Api.Reply) => void} [onDone] Called even if the reply only comes much later.
   */
  act(action, onDone) {
    return this.#sender.send(action, onDone);
  }

  /**
   * Make any other request. If the server or the network fails it, say why and give null.
   * @template T
   * @param {() => Promise<T>} request
   */
  async attempt(request) {
    try {
      return await request();
    } catch (error) {
      this.explain(error);
      return null;
    }
  }

  /**
   * Say why a request failed. A fault of the page's own is thrown on.
   * @param {unknown} error
   */
  explain(error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    if (error instanceof Refusal && error.code === "token") this.#loseSeat(error);
    else this.page.tell(error.message);
    if (error instanceof NoAnswer) this.connection.refresh();
  }

  /** @param {Api.View} view */
  async #show(view) {
    const fresh = await this.table.take(view, async (entries) => {
      if (!document.hidden) await this.leadUp(entries, view);
    });
    document.title = `${view.name} · High Five`;
    if (fresh.length) this.#announce(fresh, this.#throwsIn(fresh, view));
    this.page.redraw();
    for (const then of this.#waitingForView.splice(0)) then();
    for (const watcher of this.#watchers) watcher();
    this.#sender.followUp();
  }

  /**
   * @param {Api.Entry[]} fresh
   * @param {Api.View} view
   */
  #throwsIn(fresh, view) {
    if (this.#role === "screen") return fresh.filter(hasDice).slice(-MOST_ANNOUNCED);
    return view.me.gm ? gmsThrows(fresh, view) : ownThrows(fresh, view);
  }

  /**
   * @param {Api.Entry[]} fresh
   * @param {Api.Entry[]} thrown Those of them that are told with their dice.
   */
  #announce(fresh, thrown) {
    const latest = fresh.slice(-MOST_ANNOUNCED);
    const told = fresh.filter((entry) => thrown.includes(entry) || latest.includes(entry));
    const words = told.map((entry) => (thrown.includes(entry) ? spokenThrow : storyOf)(entry));
    this.page.announce(words.join(" "));
  }

  /** @param {Refusal} refusal */
  #loseSeat(refusal) {
    if (inBrowser() && this.#role !== "screen") {
      location.reload(); // which seats this device again
      return;
    }
    if (refusal.campaign !== document.body.dataset.campaign) {
      // Another campaign now has this address. The token is still good for its own, so keep it.
      location.reload();
      return;
    }
    if (this.memory.recall(this.#role, isText) === this.client.token)
      this.memory.forget(this.#role);
    this.client.token = null;
    this.page.closeDialogs();
    this.page.announce(""); // The last news may have been private.
    this.page.tell("");
  }
}
