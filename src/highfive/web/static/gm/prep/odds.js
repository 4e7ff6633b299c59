// Encounters' odds. Each is a fight for the solver, so only those in sight are asked for, in turn.

/** @import { App } from "../../table/app.js" */
import { NoAnswer, Refusal } from "../../core/client.js";
import { h } from "../../core/dom.js";

const PAUSE_MS = 120;
const RETRY_MS = 3000;

export class EncounterOdds {
  #app;
  /** @type {Map<string, Api.Odds>} By encounter. */
  #known = new Map();
  /** The state of the table that those answers are for. */
  #state = "";
  /** @type {Api.View | null} The view that the state was read from. */
  #view = null;
  #busy = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    for (const type of ["scroll", "resize", "toggle"]) {
      addEventListener(type, () => this.#lookSoon(), { capture: true, passive: true });
    }
  }

  /** @param {Api.EncounterView} encounter */
  draw({ id, foes }) {
    if (!foes.names.length) return null;
    this.#forgetOldAnswers();
    const odds = this.#known.get(id);
    if (odds) return h("b.chances", { title: odds.method }, odds.text);
    this.#lookSoon();
    return h("span.quiet", { "data-odds-wanted": id }, "Working out the odds…");
  }

  #forgetOldAnswers() {
    const { view } = this.#app.table;
    if (view === this.#view) return;
    this.#view = view;
    const state = stateOf(view);
    if (state !== this.#state) this.#known = new Map();
    this.#state = state;
  }

  #lookSoon(wait = PAUSE_MS) {
    if (this.#busy) return;
    this.#busy = true;
    setTimeout(() => this.#look(), wait);
  }

  async #look() {
    const places = [...document.querySelectorAll("[data-odds-wanted]")];
    const id = places.find(isInSight)?.getAttribute("data-odds-wanted");
    // If the table changes meanwhile, the answer goes into a map that has been thrown away.
    const known = this.#known;
    const odds = id ? await this.#ask(id) : null;
    this.#busy = false;
    if (!id) return;
    if (odds) {
      known.set(id, odds);
      this.#app.page.redraw();
    } else {
      this.#lookSoon(RETRY_MS);
    }
  }

  /**
   * An encounter's odds, or null if the request failed and is worth trying again.
   * @param {string} encounter
   * @returns {Promise<Api.Odds | null>}
   */
  async #ask(encounter) {
    try {
      const path = `prep/odds?${new URLSearchParams({ encounter })}`;
      return /** @type {Api.Odds} */ (await this.#app.client.getSlowly(path));
    } catch (error) {
      if (error instanceof NoAnswer) return null;
      if (!(error instanceof Refusal)) throw error;
      return error.code === "too_fast" ? null : { text: error.message };
    }
  }
}

/**
 * All that the odds may depend on. A foe at the table may be in a later encounter too.
 * @param {Api.View} view
 */
function stateOf({ heroes, allies = [], foes, bystanders = [], rules_version, screen }) {
  const cast = [heroes, allies, foes, bystanders].map((figures) =>
    figures.map(({ sheet, ...figure }) => [figure, sheet?.revision]),
  );
  return JSON.stringify([rules_version, screen?.prep_revision, cast]);
}

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  const frame = element.closest(".scrolls")?.getBoundingClientRect();
  const inFrame = !frame || (bottom > frame.top && top < frame.bottom);
  return height > 0 && inFrame && bottom > 0 && top < innerHeight;
}
