// A bonus or penalty for the next roll. Each belongs to the place that shows it, and to no other.

/** @import { Children } from "../core/dom.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { diceButton } from "./own-dice.js";

export class Modifier {
  /** @type {number} The sum, in rungs. */
  steps;
  #source;

  /** @param {Modifier} [source] One to start from, which is spent when this one is. */
  constructor(source) {
    this.steps = source?.steps ?? 0;
    this.#source = source;
  }

  spend() {
    this.steps = 0;
    this.#source?.spend();
  }
}

/**
 * Minus, plus and their sum.
 * @param {App} app
 * @param {Modifier} modifier
 * @param {Children} extras
 */
export function stepper({ table, page }, modifier, ...extras) {
  const { modifiers, most_steps } = table.book;
  /** @param {number} by */
  function stepButton(by) {
    function onclick() {
      modifier.steps += by;
      page.redraw();
    }
    return h(
      "button",
      { key: by, onclick, disabled: Math.abs(modifier.steps + by) > most_steps },
      modifiers[by],
    );
  }
  const sum = modifier.steps ? `${modifiers[modifier.steps]} on this roll` : "";
  return h(
    "div.modifiers",
    { key: "modifiers" },
    stepButton(-1),
    stepButton(1),
    h("output", sum),
    extras,
  );
}

/**
 * The stepper and the choice of dice. Without a modifier, as for damage, only the dice.
 * @param {App} app
 * @param {Modifier | null} modifier
 */
export function rollBar(app, modifier) {
  if (modifier) return stepper(app, modifier, diceButton(app));
  return h("div.modifiers", { key: "modifiers" }, diceButton(app));
}
