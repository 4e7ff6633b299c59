// Stars and dice to try, on a page with no table behind it. Every verdict is looked up in what
// Python wrote into the page.

/** @import { Throw, Tone } from "./throw.js" */
import { h, morph } from "../core/dom.js";
import { spoken } from "../core/stars.js";
import { canVibrate, isOn, turn } from "./effects.js";
import { playThrow, throwView } from "./throw.js";

/**
 * @typedef {[value: number, comparison: string, byDoubles: boolean, tone: Tone, why: string]} Reading
 *
 * @typedef {object} Rating
 * @property {string} label
 * @property {string} aim What it needs, and how likely that is.
 * @property {Reading[][]} readings By each die's face.
 *
 * @typedef {object} Rolls
 * @property {number[]} counts
 * @property {string} sign
 * @property {Record<Tone, string>} verdicts
 * @property {Rating[]} ratings
 * @property {number} usual The index of the rating to start at.
 */

/** @param {HTMLElement} element Its `data-rolls` holds the `Rolls`. */
export function startRoller(element) {
  new Roller(element, JSON.parse(element.dataset.rolls ?? "")).draw();
}

class Roller {
  #element;
  #rolls;
  #rating;
  #stage = h("div.throw-stage", h("p.quiet", "Pick your stars, and throw."));
  #why = h("p.why", { role: "status" });
  #controls = h("div.stack");
  #switches = h("div.row.effects");
  #isThrowing = false;

  /**
   * @param {HTMLElement} element
   * @param {Rolls} rolls
   */
  constructor(element, rolls) {
    this.#element = element;
    this.#rolls = rolls;
    this.#rating = rolls.ratings[rolls.usual];
    element.append(this.#controls, this.#stage, this.#why, this.#switches);
  }

  draw() {
    const stars = this.#rolls.ratings.map((rating) => this.#choice(rating));
    const legend = h("legend", `Your stars: ${this.#rating.aim}`);
    const onclick = (/** @type {Event} */ event) => this.#throw(event);
    morph(
      this.#controls,
      h(
        "div",
        h("fieldset", legend, h("div.stars", stars)),
        h("button.primary.big", { onclick }, "Throw the dice"),
      ),
    );
    const switches = [
      this.#switch("sound", "Sound"),
      canVibrate() && this.#switch("vibration", "Vibration"),
    ];
    morph(this.#switches, h("div", switches));
  }

  /** @param {Rating} rating */
  #choice(rating) {
    const onchange = () => {
      this.#rating = rating;
      this.draw();
    };
    const radio = { type: "radio", name: "rating", checked: rating === this.#rating, onchange };
    return h(
      "label",
      h("input", { ...radio, "aria-label": spoken(rating.label) }),
      h("span", { "aria-hidden": true }, rating.label),
    );
  }

  /**
   * @param {import("./effects.js").Effect} effect
   * @param {string} label
   */
  #switch(effect, label) {
    const onclick = () => {
      turn(effect, !isOn(effect));
      this.draw();
    };
    return h("button", { onclick, "aria-pressed": isOn(effect) }, label);
  }

  /** @param {Event} event */
  async #throw(event) {
    if (this.#isThrowing) return; // The tap goes on to skip the throw.
    event.stopPropagation();
    const { counts, sign, verdicts } = this.#rolls;
    const faces = [anyFace(counts), anyFace(counts)];
    const [value, comparison, byDoubles, tone, why] =
      this.#rating.readings[faces[0] - 1][faces[1] - 1];
    /** @type {Throw} */
    const thrown = {
      purpose: this.#rating.label,
      aim: this.#rating.aim,
      dice: faces.map((face) => ({ counts, face })),
      sign,
      value,
      comparison,
      flourish: byDoubles ? "Doubles!" : "",
      verdict: verdicts[tone],
      tone,
    };
    const view = throwView(thrown);
    this.#stage.replaceChildren(view);
    this.#why.replaceChildren();
    this.#isThrowing = true;
    await playThrow(view, thrown, this.#element);
    this.#isThrowing = false;
    const unseen = (/** @type {string} */ text) => h("span.unseen", text);
    this.#why.append(unseen(`The dice show ${faces.join(" and ")}. `), why, unseen(thrown.verdict));
  }
}

/**
 * The remainder favours no face by more than a few parts in a billion.
 * @param {number[]} counts
 */
function anyFace(counts) {
  return 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % counts.length);
}
