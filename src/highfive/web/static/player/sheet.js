// A player's sheet, on which a tap rolls a trait.

/** @import { App } from "../table/app.js" */
import { idsOf } from "../core/cast.js";
import { h } from "../core/dom.js";
import { editSheet } from "../table/editing.js";
import { vitals } from "../table/figures.js";
import { printLink } from "../table/files.js";
import { Modifier, rollBar } from "../table/modifier.js";
import { choose, takesModifier, taskRoll } from "../table/options.js";
import { portraitOf } from "../table/pictures.js";
import { targetButtons } from "../table/prompts.js";
import { sheetNotes, thingButtons } from "../table/things.js";
import { rollableTraits, traitButton, traitName } from "../table/traits.js";
import { spendXp } from "../table/xp.js";
import { button, buttonRow, list, panel, pinned } from "../ui/widgets.js";
import { heroChoices } from "./choose.js";
import { openMore } from "./more.js";

/**
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {Modifier} modifier
 */
export function sheetPanel(app, figure, modifier) {
  const { table, page } = app;
  const { concept } = figure.sheet?.character ?? {};
  const isHero = idsOf(table.view.heroes).includes(figure.id);
  // A swap lets go of every hero that the seat has.
  const canSwap = isHero && table.view.me.characters?.length === 1;
  const canRaise = table.offered("raise_trait", figure.id).length > 0;
  return panel(
    figure.name,
    (concept || figure.portrait) &&
      h("div.introduction", portraitOf(app, figure), h("p.quiet", { dir: "auto" }, concept)),
    vitals(app, figure, isHero),
    list(rollableTraits(figure).map((trait) => traitRow(app, figure, trait, modifier))),
    thingButtons(app, figure),
    sheetNotes(app, figure),
    buttonRow(
      button("Edit", () => editSheet(app, figure)),
      isHero && button("Spend XP", () => spendXp(app, figure.id), canRaise ? "primary" : ""),
      isHero && printLink(app, "Print", `what=heroes&who=${figure.id}`),
      canSwap &&
        button("Swap", () => page.open("Play someone else", (close) => heroChoices(app, close))),
      button("More", () => openMore(app, figure, modifier)),
    ),
  );
}

/**
 * The task rolls that play is waiting for from a character. Several are the targets of one attack.
 * @param {App} app
 * @param {string} who
 */
function dueTasks({ table }, who) {
  const due = table.options.filter(
    (option) => option.due && option.action.who === who && takesModifier(option),
  );
  return due.filter(({ action }) => action.type === due[0].action.type);
}

/**
 * While a roll is due, a trait makes that roll.
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {Api.Trait} trait
 * @param {Modifier} modifier
 */
function traitRow(app, figure, trait, modifier) {
  const [due] = dueTasks(app, figure.id);
  const free = freeRoll(app, figure.id, trait);
  return traitButton(app, trait, {
    steps: ((due ?? free).steps ?? 0) + modifier.steps,
    onclick: due
      ? () => rollWhatIsDue(app, figure.id, trait, modifier)
      : () => choose(app, free, { modifier }),
  });
}

/**
 * The view's own option or, if it has none, one whose refusal will say why not.
 * @param {App} app
 * @param {string} who
 * @param {Api.Trait} trait
 */
function freeRoll({ table }, who, { name }) {
  const offered = table.offered("roll", who).find((option) => (option.trait ?? "") === name);
  return offered ?? taskRoll({ type: "roll", who, trait: name });
}

/**
 * @param {App} app
 * @param {string} who
 * @param {Api.Trait} trait
 * @param {Modifier} sheetModifier
 */
function rollWhatIsDue(app, who, trait, sheetModifier) {
  const [due, ...others] = dueTasks(app, who);
  const isUsual = (due.trait ?? "") === trait.name;
  if (due.action.type !== "attack" || (isUsual && !others.length)) {
    choose(app, due, { modifier: sheetModifier, trait: trait.name });
    return;
  }
  const modifier = new Modifier(sheetModifier);
  app.page.open(`Attack with ${traitName(trait)}`, (close) => {
    const attacks = app.table.offered("attack", who);
    if (!attacks.length) return null;
    return [
      targetButtons(app, attacks, (attack) =>
        choose(app, attack, { modifier, trait: trait.name, onDone: close }),
      ),
      pinned(rollBar(app, modifier)),
    ];
  });
}
