// The one place that says what has just happened to a player, and what is wanted of them.

/** @import { App } from "../table/app.js" */
/** @import { Modifier } from "../table/modifier.js" */
/** @import { News } from "./news.js" */
import { h } from "../core/dom.js";
import { rollBar } from "../table/modifier.js";
import { optionButton, takesModifier } from "../table/options.js";
import { sceneCounters } from "../table/progress.js";
import { promptFor } from "../table/prompts.js";
import { boldName } from "../ui/widgets.js";

/**
 * @param {App} app
 * @param {Api.Figure} front The character whose sheet is showing.
 * @param {Modifier} modifier
 * @param {News} news
 */
export function dock(app, front, modifier, news) {
  const { table } = app;
  const { me, fight, scene } = table.view;
  const due = dueNow(table.options, front);
  const wanted = front.wanted || me.wanted;
  const modifiable = !due.length || due.flat().some(takesModifier);
  const styles = [due.length && "asking", fight && "fighting", front.choice && "choosing"];
  return h(
    "aside.dock",
    { "aria-label": "Your rolls", class: styles.filter(Boolean).join(" ") },
    h(
      "div.stack.scrolls.happened",
      { tabindex: 0 },
      news.draw(),
      scene && !fight && h("section.scene", boldName(scene.label), sceneCounters(scene)),
    ),
    wanted && h("p.wanted", fight && [h("small", fight.heading), " "], h("b", wanted)),
    h(
      "div.stack.scrolls",
      due.map((options) => promptFor(app, options, modifier)),
      table.offered("roll_initiative").map((option) => optionButton(app, option)),
      table.offered("join_fight").map((option) => optionButton(app, option, "primary")),
    ),
    rollBar(app, modifiable ? modifier : null),
  );
}

/**
 * All that is due from one character, with each set of alternatives together. The character in
 * front goes first, if anything of theirs is due.
 * @param {Api.Offered[]} options
 * @param {Api.Figure} front
 */
function dueNow(options, front) {
  const due = options.filter((option) => option.due);
  const first = due.find(({ action }) => action.who === front.id) ?? due[0];
  /** @type {Map<string, Api.Offered[]>} */
  const sets = new Map();
  for (const option of due.filter(({ action }) => action.who === first.action.who)) {
    const matter = "round" in option.action ? "fight" : option.action.type;
    sets.set(matter, [...(sets.get(matter) ?? []), option]);
  }
  return [...sets.values()];
}
