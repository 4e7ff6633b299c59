// The rest of the table, as a player sees it.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { counterList } from "../table/counters.js";
import { castList } from "../table/figures.js";
import { answerOf } from "../table/progress.js";
import { boldName, list, panel } from "../ui/widgets.js";
import { openRulings } from "./rulings.js";

/** @param {App} app */
export function othersPanels(app) {
  const { heroes, allies = [], foes, bystanders = [], call } = app.table.view;
  const pick = app.table.runsTheTable
    ? (/** @type {Api.Figure} */ figure) => openRulings(app, figure)
    : undefined;
  /**
   * @param {string} title
   * @param {Api.Figure[]} figures
   */
  const side = (title, figures) =>
    figures.length > 0 && panel(title, castList(app, figures, { pick }));
  const counters = counterList(app);
  return [
    call && callPanel(call),
    counters && panel("Counters", counters),
    side("Foes", foes),
    side("Heroes", heroes),
    side("Allies", allies),
    side("Bystanders", bystanders),
  ];
}

/** @param {Api.CallView} call */
function callPanel({ label, asks, outcome }) {
  const rows = asks.map((ask) =>
    h("div.spread", { key: ask.who }, boldName(ask.name), answerOf(ask)),
  );
  return panel(label, list(rows), outcome && h("p.headline", outcome));
}
