// Carrying out one of the view's options.

/** @import { App } from "./app.js" */
/** @import { Modifier } from "./modifier.js" */
import { button } from "../ui/widgets.js";
import { askForThrows, usesRealDice } from "./own-dice.js";

/**
 * @typedef {object} Choosing
 * @property {Modifier} [modifier] Added if the option takes one, and spent by any roll.
 * @property {string} [trait] Instead of the option's own.
 * @property {(reply: Api.Reply) => void} [onDone]
 */

/**
 * Send an option, after asking for the faces of any real dice.
 * @param {App} app
 * @param {Api.Offered} option
 * @param {Choosing} [choosing]
 */
export async function choose(app, option, { modifier, trait, onDone } = {}) {
  const faces = usesRealDice(app)
    ? await askForThrows(app, option.throws ?? [], purposeOf(app, option, trait))
    : {};
  if (!faces) return;

  const steps = takesModifier(option) ? modifier?.steps : undefined;
  const chosen = { trait, steps, ...faces };
  const added = Object.entries(chosen).filter(([, value]) => value !== undefined);
  const outcome = await app.act({ ...option.action, ...Object.fromEntries(added) }, onDone);
  // A roll whose reply was lost may well have been made.
  if (option.throws && (outcome === "done" || outcome === "unanswered")) {
    modifier?.spend();
    app.page.redraw();
  }
}

/**
 * Whose roll an option is, and what for: "Kestrel: Attack Ogre, with Swordplay".
 * @param {App} app
 * @param {Api.Offered} option
 * @param {string} [trait]
 */
function purposeOf({ table }, option, trait = option.trait) {
  const { label, action } = option;
  const roller = table.find(action.who)?.name ?? table.view.me.name;
  return `${roller}: ${label}${trait && !label.endsWith(trait) ? `, with ${trait}` : ""}`;
}

/** @param {Api.Offered} option */
export function takesModifier(option) {
  return typeof option.rating === "number";
}

/**
 * A task roll that the view does not list, such as the GM's for any trait.
 * @param {Api.Offered["action"] & {type: "roll"}} action
 * @returns {Api.Offered}
 */
export function taskRoll(action) {
  return {
    label: `Roll ${action.trait || action.label || "anything else"}`,
    action,
    throws: ["task"],
    rating: 0,
  };
}

/**
 * @param {App} app
 * @param {Api.Offered} option
 * @param {string} [style]
 * @param {Choosing} [choosing]
 */
export function optionButton(app, option, style, choosing) {
  return button(option.label, () => choose(app, option, choosing), style);
}
