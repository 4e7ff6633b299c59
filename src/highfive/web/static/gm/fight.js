// The fight: whose turn it is, and how it ended.

/** @import { Table } from "../core/table.js" */
/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { latestPassages, seqOf, storyOf, storyOfPassage } from "../core/log.js";
import { isNumber } from "../core/storage.js";
import { diceOf } from "../table/dice.js";
import { figureButtons } from "../table/figures.js";
import { Modifier, rollBar } from "../table/modifier.js";
import { choose, optionButton, takesModifier } from "../table/options.js";
import { promptFor, somethingElse, targetButtons } from "../table/prompts.js";
import { rollableTraits } from "../table/traits.js";
import { turnButtons } from "../table/turns.js";
import { bound, field, select } from "../ui/forms.js";
import { boldName, button, buttonRow, panel } from "../ui/widgets.js";
import { openAdvice } from "./advice.js";
import { openRolls, traitChoices } from "./rolls.js";

export class FightPanel {
  #app;
  #modifier = new Modifier();
  /** The roll that the modifier was set for. */
  #modified = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {Api.FightView} fight
   * @param {boolean} isNext Whether the turn is the next thing to see to.
   */
  draw(fight, isNext) {
    const app = this.#app;
    const { table } = app;
    const dueRoll = JSON.stringify([fight.round, fight.due]);
    if (dueRoll !== this.#modified) this.#modifier = new Modifier();
    this.#modified = dueRoll;
    const forAll = [...table.offered("roll_initiative"), ...table.offered("foes_act")];
    // A roll or a choice that is due has a yellow button of its own. A player's turn has none.
    const isGms = isNext && Boolean(fight.waits_for_gm);
    const leads = isGms && !fight.due && !fight.paused_for.length;
    return h(
      "section.panel.fight",
      { key: "fight" },
      h("h2", fight.heading),
      fight.paused_for.map((who) => [
        h("p", boldName(table.find(who)?.name ?? ""), " is deciding about Karma."),
        promptFor(app, table.offered("spend_karma", who), new Modifier(), isGms),
      ]),
      fight.due && this.#dueRoll(fight.due, isGms),
      !fight.waits_for_gm && h("p.awaited-words", fight.awaited),
      buttonRow(
        forAll.map((option, index) =>
          optionButton(app, option, leads && index === 0 ? "big primary" : "big"),
        ),
      ),
      !fight.due && yetToAct(app, leads && !forAll.length),
      justNow(app),
      h(
        "div.spread.fight-foot",
        button("Call a roll", () => openRolls(app)),
        h(
          "button.link",
          { key: "odds", onclick: () => openAdvice(app) },
          table.screen.odds?.text ?? "Working out the odds…",
        ),
        button("End the fight…", () => openEnding(app)),
      ),
    );
  }

  /**
   * @param {Api.Due} due
   * @param {boolean} isNext
   */
  #dueRoll({ who, step, against }, isNext) {
    const app = this.#app;
    const { table } = app;
    const options =
      step === "attack"
        ? table.offered("attack", who).filter(({ action }) => action.against === against)
        : [...table.offered("fight_roll", who), ...table.offered("skip", who)];
    if (!options.length) return null;
    return [
      h("p", boldName(table.find(who)?.name ?? ""), ` must roll ${step}.`),
      promptFor(app, options, this.#modifier, isNext),
      rollBar(app, options.some(takesModifier) ? this.#modifier : null),
    ];
  }
}

/** @param {App} app */
function justNow({ table }) {
  const lines = latestPassages(table.log)
    .filter(([{ kind }]) => kind !== "round")
    .map((passage) => h("p.worked", passage.map(diceOf), h("span", storyOfPassage(passage))));
  return h("div.just-now.scrolls", { key: "just now", tabindex: 0 }, lines);
}

/**
 * A button for each fighter whom the GM may act for now.
 * @param {App} app
 * @param {boolean} firstIsNext
 */
function yetToAct(app, firstIsNext) {
  const { table } = app;
  const initiative = table.offered("fight_roll");
  const ids = new Set([...initiative, ...table.offered("attack")].map(({ action }) => action.who));
  const figures = [...ids].flatMap((id) => table.find(id) ?? []);
  if (!figures.length) return null;
  const unplayed = figures.find(({ player }) => !player);

  /** @param {Api.Figure} figure */
  function actFor(figure) {
    const [roll] = table.offered("fight_roll", figure.id);
    if (roll) choose(app, roll);
    else openTurn(app, figure);
  }
  return [
    h(
      "h3",
      "Yet to act ",
      h("small", initiative.length ? "Tap one to roll for them" : "Tap one to act for them"),
    ),
    figureButtons(figures, actFor, firstIsNext ? [unplayed ?? figures[0]] : []),
  ];
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 */
function openTurn(app, figure) {
  const { table, page } = app;
  const modifier = new Modifier();
  let trait = table.offered("attack", figure.id)[0].trait ?? "";
  page.open(`${figure.name} attacks`, (close) => {
    const attacks = table.offered("attack", figure.id);
    if (!attacks.length) return null;
    const rating = rollableTraits(figure).find(({ name }) => name === trait)?.target ?? 0;
    const { needs, percent } = table.aim(rating, (attacks[0].steps ?? 0) + modifier.steps);
    const choice = bound(trait, (name) => {
      trait = name;
      page.redraw();
    });
    return [
      field(`With (${needs}, ${percent})`, select("trait", traitChoices(app, figure), choice)),
      rollBar(app, modifier),
      targetButtons(app, attacks, (attack) =>
        choose(app, attack, { trait, modifier, onDone: close }),
      ),
      h("h3", "Or something else"),
      buttonRow(turnButtons(app, figure.id, modifier, close)),
      somethingElse(app, figure.id, close),
    ];
  });
}

/** @param {App} app */
export function openEnding(app) {
  app.page.open("End the fight", (onDone) => {
    const options = [...app.table.offered("retreat"), ...app.table.offered("end_fight")];
    if (!options.length) return null;
    return buttonRow(options.map((option) => optionButton(app, option, "big", { onDone })));
  });
}

/**
 * The last fight's ending, until it is dismissed.
 * @param {App} app
 */
export function endingPanel({ table, memory, page }) {
  const { ending } = table.view;
  if (!ending || memory.recall("dismissed", isNumber) === seqOf(ending)) return null;
  function dismiss() {
    memory.remember("dismissed", seqOf(ending));
    page.redraw();
  }
  const style = typeof ending.success === "boolean" && (ending.success ? "good" : "bad");
  return panel(
    "The fight is over",
    h(
      "div.spread",
      h("p.headline", { class: style }, storyOf(ending)),
      button("Dismiss", dismiss, "link"),
    ),
  );
}
