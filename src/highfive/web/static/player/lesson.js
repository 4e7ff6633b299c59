// The first roll on a device teaches itself: what to tap, and then how its dice were read.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { isFlag } from "../core/storage.js";

const KEPT_AS = "has-rolled";
/** The reference opens with the dice, the target and doubles. */
const LINES_TAUGHT = 3;

export class Lesson {
  #app;
  /** @type {number | undefined} The `seq` of the first roll, if it was made on this page. */
  #first;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Api.Entry} [roll] The one that the dock shows. */
  draw(roll) {
    const { preferences, table } = this.#app;
    if (!preferences.recall(KEPT_AS, isFlag)) {
      const isBusy = table.view.me.wanted || (table.runsTheTable && table.view.card);
      if (!roll) return !isBusy && h("p.lesson", "Tap a trait to roll it.");
      preferences.remember(KEPT_AS, true);
      this.#first = roll.seq;
    }
    if (!roll || roll.seq !== this.#first) return null;
    const rules = table.book.reference[0].lines.slice(0, LINES_TAUGHT);
    return h("p.lesson", h("b", "That is the whole game. "), rules.join(" "));
  }
}
