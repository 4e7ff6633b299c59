// Everything about one character: their numbers, their rolls and their place at the table.

/** @import { Child } from "../core/dom.js" */
/** @import { App } from "../table/app.js" */
/** @import { Answers } from "../ui/forms.js" */
import { h } from "../core/dom.js";
import { result } from "../table/dice.js";
import { vitals } from "../table/figures.js";
import { Modifier, rollBar } from "../table/modifier.js";
import { choose, taskRoll } from "../table/options.js";
import { promptFor } from "../table/prompts.js";
import { tagControls } from "../table/tags.js";
import { sheetNotes, thingButtons } from "../table/things.js";
import { rollableTraits, traitButton } from "../table/traits.js";
import { turnButtons } from "../table/turns.js";
import { checkbox, controlOf, field, form, input, numberInput, submit } from "../ui/forms.js";
import { buttonRow, folded, list } from "../ui/widgets.js";
import { ownNote } from "./own-note.js";
import { placeButtons, placeFields } from "./placing.js";

const NUMBER_LABELS = { health: "Health", karma: "Karma", xp: "XP" };

/** @typedef {keyof typeof NUMBER_LABELS} Adjustable */

/**
 * @param {App} app
 * @param {{id: string, name: string}} figure
 * @param {() => Child} [history] Where they were met, for one who was looked up.
 */
export function openCharacter(app, { id, name }, history) {
  const rolls = new TraitRolls(app);
  /** @type {Map<Adjustable, number>} */
  const seen = new Map();
  app.page.open(name, (close) => {
    const figure = app.table.find(id);
    if (!figure) return null;
    const isHero = app.table.view.heroes.includes(figure);
    const tags = figure.tags?.length
      ? h("div.stack", { key: "tags" }, tagControls(app, figure))
      : folded("Another tag", tagControls(app, figure, close));
    const inAction = () => [
      quickTags(app, figure, close),
      tags,
      rolls.draw(figure),
      !figure.hidden && buttonRow(turnButtons(app, id, undefined, close)),
    ];
    const concept = figure.sheet?.character.concept;
    return [
      history?.(),
      figure.numberless
        ? concept && h("p.quiet", { dir: "auto" }, concept)
        : vitals(app, figure, isHero),
      adjustForm(app, figure, isHero, seen, close),
      ownNote(app, figure),
      figure.numberless ? Boolean(figure.tags?.length) && tags : inAction(),
      thingButtons(app, figure),
      sheetNotes(app, figure),
      placeFields(app, figure, isHero),
      placeButtons(app, figure, isHero, close),
    ];
  });
}

class TraitRolls {
  #app;
  #modifier = new Modifier();
  #secret = false;
  /** @type {Api.Entry | undefined} */
  #rolled;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Api.Figure} figure */
  draw(figure) {
    const app = this.#app;
    const karma = app.table.offered("spend_karma", figure.id);
    const onchange = (/** @type {Event} */ event) => {
      this.#secret = controlOf(event).checked;
    };
    const buttons = rollableTraits(figure).map((trait) =>
      traitButton(app, trait, {
        steps: this.#modifier.steps,
        onclick: () => this.#roll(figure.id, trait.name),
      }),
    );
    // Whatever changes a roll stands above the buttons that make it.
    return [
      h(
        "div.spread",
        h("h3", "Roll for them"),
        figure.hidden
          ? h("small", "In secret, while they are kept")
          : checkbox("secret", "In secret", { onchange }),
      ),
      rollBar(app, this.#modifier),
      this.#rolled && result(app, this.#rolled),
      karma.length > 0 && promptFor(app, karma, this.#modifier),
      list(buttons),
    ];
  }

  /**
   * @param {string} who
   * @param {string} trait
   */
  #roll(who, trait) {
    return choose(this.#app, taskRoll({ type: "roll", who, trait, secret: this.#secret }), {
      modifier: this.#modifier,
      onDone: (reply) => {
        this.#rolled = reply.entries.find((entry) => entry.roll);
      },
    });
  }
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {boolean} isHero
 * @param {Map<Adjustable, number>} seen Each number as it was when the GM began to change it.
 * @param {() => void} close
 */
function adjustForm(app, figure, isHero, seen, close) {
  /** @type {Adjustable[]} */
  const numbers = figure.numberless ? [] : ["health"];
  if (isHero && app.table.book.karma) numbers.push("karma");
  if (isHero) numbers.push("xp");

  /** @param {Answers} answers */
  async function save(answers) {
    const changed = [...seen].filter(([name, before]) => Number(answers.text(name)) !== before);
    const values = Object.fromEntries(changed.map(([name]) => [name, Number(answers.text(name))]));
    const fields = {
      who: figure.id,
      note: answers.text("note"),
      was: Object.fromEntries(changed),
      ...values,
    };
    if ((await app.act({ type: "adjust", ...fields }, close)) !== "stale") return;
    // The refusal gave the new value, so saving again goes through.
    for (const [name] of changed) seen.set(name, app.table.find(figure.id)?.[name] ?? 0);
  }

  const fields = numbers.map((name) => {
    const value = figure[name] ?? 0;
    const oninput = () => seen.has(name) || seen.set(name, value);
    return field(
      NUMBER_LABELS[name],
      numberInput(name, { value, min: 0, required: true, oninput }),
    );
  });
  return form(
    save,
    fields.length > 0 && h("div.fields", { style: "--field: 4.5rem" }, fields),
    h(
      "div.trait-row",
      field(
        "Note, which players see",
        input("note", { value: figure.note, maxlength: 80, placeholder: "holds the key" }),
      ),
      submit("Save"),
    ),
  );
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {() => void} close
 */
function quickTags(app, { id: who }, close) {
  const buttons = app.table.book.quick_tags.map(({ effect, ...tag }) =>
    h(
      "button.quick-tag",
      { onclick: () => app.act({ type: "tag", who, ...tag }, close) },
      tag.name,
      h("small", effect),
    ),
  );
  return buttonRow(buttons);
}
