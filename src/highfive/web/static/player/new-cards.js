// A card that a player has yet to see opens by itself, once no other dialog is in the way.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { seqOf } from "../core/log.js";
import { isNumber } from "../core/storage.js";
import { cardOf, cardView } from "../table/cards.js";
import { button, pinned, tag } from "../ui/widgets.js";

/** A tap this soon was meant for what the card has just covered. */
const UNREAD_MS = 500;

export class NewCards {
  #app;
  #showing = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** Call it after each view. */
  check() {
    if (this.#showing || !this.#unseen().length) return;
    this.#showing = true;
    this.#app.page.whenClear(() => this.#open());
  }

  #open() {
    const app = this.#app;
    const opened = Date.now();
    let latest = 0;
    /** @param {() => void} close */
    const contents = (close) => {
      const entries = this.#unseen();
      if (!entries.length) return null;
      latest = seqOf(entries.at(-1));
      const { wanted } = app.table.view.me;
      const due = app.table.options.some((option) => option.due);
      function putAway() {
        if (Date.now() - opened > UNREAD_MS) close();
      }
      return [
        entries.reverse().map((entry) => shownCard(app, entry)),
        pinned(due && h("p.warning", wanted), button("Got it", putAway, "primary")),
      ];
    };
    app.page.open("A card", contents, () => {
      if (latest) app.memory.remember(this.#key(), latest);
      this.#showing = false;
    });
  }

  #key() {
    return `cards-seen:${this.#app.table.view.me.id}`;
  }

  #unseen() {
    const { table, memory } = this.#app;
    const { me, card: onDisplay } = table.view;
    const seen = memory.recall(this.#key(), isNumber) ?? 0;
    return table.log.filter((entry) => {
      const card = cardOf(entry);
      if (!card || entry.undone || seqOf(entry) <= seen) return false;
      if (isPrivate(entry)) return true;
      // With no GM it heads the page, in front of whoever turned it over.
      if (table.runsTheTable && seqOf(entry) <= me.acted) return false;
      return Boolean(me.hero) && card.id === onDisplay?.id;
    });
  }
}

/** @param {Api.Entry} entry */
function isPrivate({ fact }) {
  return fact?.type === "card_shown" && Boolean(fact.private);
}

/**
 * @param {App} app
 * @param {Api.Entry} entry
 */
function shownCard(app, entry) {
  const card = cardOf(entry);
  return [isPrivate(entry) && h("p", tag("For you alone", "note")), card && cardView(app, card)];
}
