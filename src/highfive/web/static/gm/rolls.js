// The one dialog that starts any roll: the players', a scene's, an opposed one or the GM's own.

/** @import { App } from "../table/app.js" */
/** @import { DialogContents } from "../ui/dialog.js" */
/** @import { Answers } from "../ui/forms.js" */
import { everyone } from "../core/cast.js";
import { h } from "../core/dom.js";
import { Modifier, rollBar, stepper } from "../table/modifier.js";
import { choose, taskRoll } from "../table/options.js";
import { sceneForm } from "../table/scenes.js";
import { rollableTraits, traitName } from "../table/traits.js";
import { bound, field, form, input, select, submit } from "../ui/forms.js";
import { buttonRow, pinned, tabs } from "../ui/widgets.js";
import { callForm, openCallWarning } from "./calls.js";

/** @typedef {"call" | "scene" | "opposed" | "own"} RollKind */

/**
 * @param {App} app
 * @param {RollKind} [first]
 */
export function openRolls(app, first = "call") {
  /** @type {[RollKind, string, DialogContents][]} */
  const kinds = [
    ["call", "Players", callForm(app)],
    ["scene", "A scene", (close) => sceneForm(app, close)],
    ["opposed", "Opposed", opposedForm(app)],
    ["own", "My own", ownRollForm(app)],
  ];
  let chosen = first;
  app.page.open("Call a roll", (close) => [
    tabs(
      kinds.map(([kind, label]) => [kind, label]),
      chosen,
      (kind) => {
        chosen = kind;
        app.page.tell("");
      },
    ),
    kinds.map(([kind, , draw]) => kind === chosen && h("div.stack", { key: kind }, draw(close))),
  ]);
}

/**
 * @param {App} app
 * @returns {[string, string][]}
 */
function ratingChoices({ table }) {
  return table.book.ladder.map((target) => {
    const { label, percent } = table.aim(target);
    return [`tn${target}`, `${label} (${percent})`];
  });
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 * @returns {[string, string][]}
 */
export function traitChoices({ table }, figure) {
  return rollableTraits(figure).map((trait) => [
    trait.name,
    `${traitName(trait)} ${table.aim(trait.target).label}`,
  ]);
}

/**
 * @param {App} app
 * @returns {DialogContents}
 */
function ownRollForm(app) {
  const modifier = new Modifier();
  return (close) =>
    form(
      (answers) => {
        const fields = {
          rating: answers.text("rating"),
          label: answers.text("label"),
          secret: answers.button !== "open",
        };
        return choose(app, taskRoll({ type: "roll", ...fields }), { modifier, onDone: close });
      },
      h(
        "div.fields",
        field("Rating", select("rating", ratingChoices(app), { value: "tn0" })),
        field("What for?", input("label", { maxlength: 80 })),
      ),
      rollBar(app, modifier),
      buttonRow(
        submit("Roll in secret", { value: "secret" }),
        submit("Roll openly", { value: "open" }),
      ),
      h("p.quiet", "To roll for a hero or a foe, tap their name."),
    );
}

/** One side of an opposed roll: someone and a trait, or just a rating. */
class Contender {
  #app;
  #legend;
  #who;
  #modifier = new Modifier();

  /**
   * @param {App} app
   * @param {string} legend
   * @param {string} who
   */
  constructor(app, legend, who) {
    this.#app = app;
    this.#legend = legend;
    this.#who = who;
  }

  draw() {
    const app = this.#app;
    const figure = app.table.find(this.#who);
    /** @type {[string, string][]} */
    const people = everyone(app.table.view)
      .filter((each) => !each.hidden)
      .map(({ id, name }) => [id, name]);
    const choice = bound(figure?.id ?? "", (who) => {
      this.#who = who;
      app.page.redraw();
    });
    const usualRating = `tn${app.table.aim(0, 2).target}`;
    return h(
      "fieldset.stack",
      h("legend", this.#legend),
      h(
        "div.fields",
        field("Who", select(`${this.#legend} who`, [...people, ["", "Just a rating"]], choice)),
        figure
          ? field(
              "Trait",
              select(`${this.#legend} trait`, traitChoices(app, figure), { key: figure.id }),
            )
          : field(
              "Rating",
              select(`${this.#legend} rating`, ratingChoices(app), { value: usualRating }),
            ),
      ),
      stepper(app, this.#modifier),
    );
  }

  /**
   * @param {Answers} answers
   * @returns {Api.Contender}
   */
  read(answers) {
    const text = (/** @type {string} */ name) => answers.text(`${this.#legend} ${name}`);
    return {
      who: text("who") || null,
      trait: text("trait"),
      rating: text("rating"),
      steps: this.#modifier.steps,
    };
  }
}

/**
 * @param {App} app
 * @returns {DialogContents}
 */
function opposedForm(app) {
  const hero = app.table.view.heroes.find((each) => !each.away && !each.hidden);
  const first = new Contender(app, "One side", hero?.id ?? "");
  const second = new Contender(app, "The other side", "");
  return (close) =>
    form(
      (answers) =>
        app.act(
          { type: "oppose", first: first.read(answers), second: second.read(answers) },
          close,
        ),
      first.draw(),
      second.draw(),
      openCallWarning(app),
      pinned(submit("Set them against each other")),
    );
}
