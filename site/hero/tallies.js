// Health, Karma and XP, changed a point at a tap. Quick taps are sent together, as one change.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";

/** @typedef {"health" | "karma" | "xp"} Tally */

const PAUSE_MS = 600;

export class Tallies {
  #app;
  /** @type {Partial<Record<Tally, number>>} What has been tapped and not yet saved. */
  #wanted = {};
  #timer = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Api.Figure} hero */
  draw(hero) {
    return h(
      "div.tallies",
      { key: "tallies" },
      this.#tally(hero, "health", "Health"),
      this.#app.table.book.karma && this.#tally(hero, "karma", "Karma"),
      this.#tally(hero, "xp", "XP"),
    );
  }

  /**
   * @param {Api.Figure} hero
   * @param {Tally} name
   * @param {string} label
   */
  #tally(hero, name, label) {
    const saved = hero[name] ?? 0;
    const wanted = this.#wanted[name] ?? saved;
    const most = (name === "health" && hero.full_health) || Infinity;
    /** @type {(sign: string, to: number) => Element} */
    const step = (sign, to) => {
      const onclick = () => this.#tap(hero.id, name, to);
      const props = {
        key: sign,
        onclick,
        disabled: to < 0 || (to > wanted && to > most),
        "aria-label": `${label} ${sign}1`,
      };
      return h("button", props, sign);
    };
    const shown = wanted === saved ? [label, " ", h("b", saved)] : [saved, " → ", h("b", wanted)];
    return h(
      "div.tally",
      { key: name, role: "group", "aria-label": label },
      h("p", shown),
      step("−", wanted - 1),
      step("+", wanted + 1),
    );
  }

  /**
   * @param {string} who
   * @param {Tally} name
   * @param {number} to
   */
  #tap(who, name, to) {
    const { table, page } = this.#app;
    this.#wanted[name] = to;
    if (to === table.find(who)?.[name]) delete this.#wanted[name];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(who), PAUSE_MS);
    page.redraw();
  }

  /** @param {string} who */
  async #save(who) {
    const sent = { ...this.#wanted };
    const names = /** @type {Tally[]} */ (Object.keys(sent));
    if (!names.length) return;
    await this.#app.act({ type: "adjust", who, ...sent });
    // Taps that came meanwhile have a timer of their own.
    for (const name of names) if (this.#wanted[name] === sent[name]) delete this.#wanted[name];
    this.#app.page.redraw();
  }
}
