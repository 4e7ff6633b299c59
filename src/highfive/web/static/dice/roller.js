// Stars and dice to try, on a page with no table behind it.

/** @import { Rating, Rolls } from "./readings.js" */
import { h, morph } from "../core/dom.js";
import { spoken } from "../core/stars.js";
import { canVibrate, isOn, turn } from "./effects.js";
import { readThrow } from "./readings.js";
import { playThrow, throwView } from "./throw.js";

/** More than these would push the dice off a phone's screen, and so are put in a list. */
const MOST_BUTTONS = 14;

/** @param {HTMLElement} element It holds the `Rolls`, in a script of JSON. */
export function startRoller(element) {
  new Roller(element, JSON.parse(element.querySelector("script")?.text ?? "")).draw();
}

class Roller {
  #element;
  #rolls;
  #rating;
  #stage;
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
    this.#stage = h("div.throw-stage", h("p.quiet", `Pick your ${rolls.noun}, and throw.`));
    element.append(this.#controls, this.#stage, this.#why, this.#switches);
  }

  draw() {
    const { noun, ratings } = this.#rolls;
    const stars =
      ratings.length > MOST_BUTTONS ? this.#list() : ratings.map((rating) => this.#choice(rating));
    const legend = h("legend", `Your ${noun}: ${this.#rating.aim}`);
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
  #pick(rating) {
    this.#rating = rating;
    this.draw();
  }

  #list() {
    const { noun, ratings } = this.#rolls;
    const onchange = (/** @type {Event} */ { target }) =>
      this.#pick(ratings[/** @type {HTMLSelectElement} */ (target).selectedIndex]);
    const options = ratings.map((each) =>
      h("option", { selected: each === this.#rating }, each.label),
    );
    return h("select", { "aria-label": `Your ${noun}`, onchange }, options);
  }

  /** @param {Rating} rating */
  #choice(rating) {
    const onchange = () => this.#pick(rating);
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
    const faces = this.#rolls.dice.map(anyFace);
    const { thrown, why } = readThrow(this.#rolls, this.#rating, faces);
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
