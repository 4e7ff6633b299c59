// Traits as buttons that show their chances.

/** @import { Handler } from "../core/dom.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { list, pinned } from "../ui/widgets.js";
import { Modifier, rollBar } from "./modifier.js";
import { choose } from "./options.js";

/**
 * A sheet's traits, and last of all the nameless one that stands for anything else.
 * @param {Api.Figure} figure
 * @returns {Api.Trait[]}
 */
export function rollableTraits(figure) {
  return [...(figure.sheet?.character.traits ?? []), { name: "", target: 0 }];
}

/** @param {Api.Trait} trait */
export function traitName(trait) {
  return trait.name || "Anything else";
}

/**
 * A button that shows a rating, where some modifiers take it, and the chance.
 * @param {App} app
 * @param {Api.Trait} trait
 * @param {{steps: number, onclick: Handler, primary?: boolean}} options
 */
export function traitButton({ table }, trait, { steps, onclick, primary }) {
  const base = table.aim(trait.target);
  const moved = table.aim(trait.target, steps);
  const style = [primary && "primary", steps && "moved", !trait.name && "else"]
    .filter(Boolean)
    .join(" ");
  const needs = moved.label !== `${moved.target}` && moved.needs;
  return h(
    "button.trait",
    { onclick, key: trait.name, class: style },
    h(
      "span.grow",
      h("bdi", traitName(trait)),
      trait.description && h("small", { dir: "auto" }, trait.description),
    ),
    h(
      "span.odds",
      h(
        "span.score",
        steps ? `${base.label} → ${moved.label}` : base.label,
        h("small", needs, moved.stopped && " (ladder’s end)"),
      ),
      h("span.chance", moved.percent),
    ),
  );
}

/**
 * Ask which trait to make a roll with. Its usual one comes first.
 * @param {App} app
 * @param {string} title
 * @param {Api.Offered} option
 * @param {Modifier} startingModifier
 * @param {() => void} [onRolled]
 */
export function pickTrait(app, title, option, startingModifier, onRolled) {
  const modifier = new Modifier(startingModifier);
  app.page.open(title, (close) => {
    const figure = app.table.find(option.action.who);
    const isTurnOver =
      option.action.type === "attack" && !app.table.offered("attack", figure?.id).length;
    if (!figure?.sheet || isTurnOver) return null;
    function onDone() {
      close();
      onRolled?.();
    }
    const traits = rollableTraits(figure);
    const usual = traits.filter(({ name }) => name === option.trait);
    const buttons = [...new Set([...usual, ...traits])].map((trait) =>
      traitButton(app, trait, {
        steps: (option.steps ?? 0) + modifier.steps,
        primary: usual.includes(trait),
        onclick: () => choose(app, option, { trait: trait.name, modifier, onDone }),
      }),
    );
    return [list(buttons), pinned(rollBar(app, modifier))];
  });
}
