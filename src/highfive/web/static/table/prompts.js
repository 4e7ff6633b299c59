// The controls for rolls that play is waiting for, on a player's phone and on the GM's screen.

/** @import { Child } from "../core/dom.js" */
/** @import { App } from "./app.js" */
/** @import { Modifier } from "./modifier.js" */
import { field, form, input, submit } from "../ui/forms.js";
import { button, buttonRow } from "../ui/widgets.js";
import { figureButtons } from "./figures.js";
import { choose, optionButton, takesModifier } from "./options.js";
import { pickTrait, traitButton } from "./traits.js";
import { turnButtons } from "./turns.js";

/**
 * Controls for one character's options. An option that needs nothing special is a plain button.
 * @param {App} app
 * @param {Api.Offered[]} options
 * @param {Modifier} modifier
 * @param {boolean} [isNext] False for a GM who could step in, but should wait for the player.
 * @returns {Child}
 */
export function promptFor(app, options, modifier, isNext = true) {
  const attacks = options.filter(isFreeAttack(app));
  const rest = options.filter((option) => !attacks.includes(option));
  const tasks = rest.filter(takesModifier);
  const plain = rest.filter((option) => !takesModifier(option));
  return [
    attacks.length > 0 &&
      targetButtons(app, attacks, (attack) =>
        pickTrait(app, `${attack.label} with`, attack, modifier),
      ),
    tasks.map((option) =>
      traitButton(
        app,
        { name: option.label, target: option.rating ?? 0 },
        {
          steps: (option.steps ?? 0) + modifier.steps,
          primary: isNext,
          onclick: () => choose(app, option, { modifier }),
        },
      ),
    ),
    buttonRow(
      tasks
        .filter(({ action }) => action.who)
        .map((option) =>
          button("Other trait", () => pickTrait(app, option.label, option, modifier)),
        ),
      plain.map((option) => plainButton(app, option, modifier, isNext)),
    ),
  ];
}

/**
 * Whether an option is an attack whose target is still to be chosen.
 * @param {App} app
 */
function isFreeAttack({ table }) {
  return (/** @type {Api.Offered} */ option) =>
    option.action.type === "attack" && !table.view.fight?.due;
}

/**
 * @param {App} app
 * @param {Api.Offered} option
 * @param {Modifier} modifier
 * @param {boolean} isNext
 */
function plainButton(app, option, modifier, isNext) {
  if (!endsTurn(option))
    return optionButton(app, option, option.throws && isNext ? "primary" : "", { modifier });
  return button(option.label, () => openOtherTurns(app, option.action.who ?? "", modifier));
}

/**
 * @param {App} app
 * @param {string} who
 * @param {Modifier} modifier
 */
function openOtherTurns(app, who, modifier) {
  app.page.open("Do something else", (close) => {
    const ending = somethingElse(app, who, close);
    const retreats = app.table
      .offered("retreat")
      .map((option) => optionButton(app, option, "danger", { onDone: close }));
    return ending && [buttonRow(turnButtons(app, who, modifier, close)), ending, retreats];
  });
}

/** @param {Api.Offered} option */
function endsTurn({ action }) {
  return action.type === "skip" && action.step === "attack";
}

/**
 * @param {App} app
 * @param {Api.Offered[]} attacks
 * @param {(attack: Api.Offered) => unknown} pick
 */
export function targetButtons({ table }, attacks, pick) {
  const targets = attacks.flatMap(({ action }) => table.find(action.against) ?? []);
  return figureButtons(targets, (target) => {
    const attack = attacks.find(({ action }) => action.against === target.id);
    return attack && pick(attack);
  });
}

/**
 * The ways to spend a turn without attacking, or null if it is not their turn.
 * @param {App} app
 * @param {string | null | undefined} who
 * @param {() => void} onDone
 */
export function somethingElse(app, who, onDone) {
  const action = app.table.offered("skip", who).find(endsTurn)?.action;
  if (action?.type !== "skip") return null;
  return form(
    (answers) => app.act({ ...action, label: answers.text("label") }, onDone),
    field("What happens instead? You may leave this empty.", input("label", { maxlength: 80 })),
    buttonRow(
      submit("End the turn", { class: "plain" }),
      app.table.offered("flee", who).map((flee) => optionButton(app, flee, "danger", { onDone })),
    ),
  );
}
