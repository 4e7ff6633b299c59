// What a page knows of the table: the latest view, the rulebook that goes with it, and the log.

/** @import { Client } from "./client.js" */
import { everyone, wounded } from "./cast.js";
import { extended, firstChanged, seqOf } from "./log.js";

const LOG_PAGE = 100;

export class Table {
  /** @type {Api.Entry[]} */
  log = [];
  /** The last `seq` from before this page was opened. Later entries are news. */
  arrived = 0;
  #client;
  /** @type {{view: Api.View, book: Api.Rulebook} | null} */
  #known = null;
  #kept = LOG_PAGE;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  get loaded() {
    return this.#known !== null;
  }

  get view() {
    return this.#require().view;
  }

  get book() {
    return this.#require().book;
  }

  /** The part of the view that only the GM gets. */
  get screen() {
    const { screen } = this.view;
    if (!screen) throw new Error("Only the GM's view has a screen.");
    return screen;
  }

  /** Whether this seat may do what a GM does: it is the GM's, or the table has none. */
  get runsTheTable() {
    return this.view.me.gm || Boolean(this.view.no_gm);
  }

  get options() {
    return /** @type {Api.Offered[]} */ (this.view.options);
  }

  /**
   * The options of one type, or only those for one character.
   * @param {Api.Action["type"]} type
   * @param {string | null} [who]
   */
  offered(type, who) {
    return this.options.filter(
      ({ action }) => action.type === type && (who === undefined || (action.who ?? null) === who),
    );
  }

  /**
   * Someone at the table, with their sheet if this seat may see it.
   * @param {string | null | undefined} id
   */
  find(id) {
    const { view } = this;
    return [...(view.me.characters ?? []), ...everyone(view)].find((figure) => figure.id === id);
  }

  /**
   * The rulebook's words for a rating after some modifiers.
   * @param {number} rating
   * @returns {Api.Aim}
   */
  aim(rating, steps = 0) {
    const aims = this.book.aims[rating];
    if (!aims)
      return { target: rating, label: `${rating}`, needs: "", percent: "", stopped: false };
    const reach = (Object.keys(aims).length - 1) / 2; // past it, the ladder has ended
    return aims[Math.max(-reach, Math.min(steps, reach))];
  }

  /**
   * Fetch whatever else a view needs, and then show it all at once. Gives the entries that are new.
   * @param {Api.View} view
   * @param {(fresh: Api.Entry[]) => Promise<void>} [leadUp] Runs while the old view still stands.
   */
  async take(view, leadUp) {
    const old = this.#known;
    const sameRules = old && old.view.rules_version === view.rules_version;
    const book = sameRules
      ? old.book
      : /** @type {Api.Rulebook} */ (await this.#client.get("rules"));
    const continuous = old && old.view.me.id === view.me.id && old.view.seq <= view.seq;
    const last = continuous ? old.view.seq : 0;
    const after = Math.max(last, view.seq - LOG_PAGE);
    const older = continuous && after === last ? this.log : [];
    const entries = await this.#entriesUpTo(view, after);
    let log = extended(older, entries);

    // An undo can take an entry's words back, so what it reaches is read again.
    const fresh = entries.filter((entry) => seqOf(entry) > last);
    const stale = Math.max(firstChanged(fresh), seqOf(log[0]));
    if (stale < seqOf(entries[0])) log = extended(log, await this.#entriesUpTo(view, stale - 1));
    if (continuous && fresh.length) await leadUp?.(fresh);
    this.log = log.slice(-this.#kept);
    this.#known = { view, book };
    if (!continuous) this.arrived = view.seq;
    return continuous ? fresh : [];
  }

  /**
   * During a lead-up, let some of the new entries be known, with the wounds that they deal.
   * @param {Api.Entry[]} entries
   */
  advance(entries) {
    this.log = [...this.log, ...entries];
    this.#known = { book: this.book, view: entries.reduce(wounded, this.view) };
  }

  async loadEarlier() {
    const first = seqOf(this.log[0]);
    const earlier = await this.#entries(Math.max(first - 1 - LOG_PAGE, 0), first - 1);
    if (seqOf(this.log[0]) !== first) return;
    this.log = [...earlier, ...this.log];
    this.#kept = this.log.length + LOG_PAGE;
  }

  /**
   * Every entry from `after` to the end of a view's log, and perhaps a few before.
   * @param {Api.View} view
   * @param {number} after
   */
  async #entriesUpTo(view, after) {
    const first = seqOf(view.log[0]);
    return [...(await this.#entries(after, first - 1)), ...view.log];
  }

  /**
   * @param {number} after
   * @param {number} last
   */
  async #entries(after, last) {
    /** @type {Api.Entry[]} */
    const entries = [];
    for (let from = after; from < last; from += LOG_PAGE) {
      const path = `log?after=${from}&limit=${Math.min(last - from, LOG_PAGE)}`;
      entries.push(.../** @type {Api.Log} */ (await this.#client.get(path)).entries);
    }
    return entries;
  }

  #require() {
    if (!this.#known) throw new Error("No view has arrived yet.");
    return this.#known;
  }
}
