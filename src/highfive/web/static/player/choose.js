// Picking a hero, or asking for the seat that a wiped phone had.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { heroButton, waysToMake } from "../table/new-hero.js";
import { choose, optionButton } from "../table/options.js";
import { buttonRow, list, panel } from "../ui/widgets.js";

const RETURNING = "Back on a new or wiped phone? Ask the GM for your seat.";
const RETURNING_ALONE = "Back at a new address, or on a new phone? Go on where you left off.";

/** @param {App} app */
export function choosePanel(app) {
  const { me, no_gm } = app.table.view;
  const seats = app.table.offered("ask_for_seat");
  return panel(
    `Pick a hero, ${me.name}`,
    me.asked_for &&
      h("p.warning", { role: "status" }, `Waiting for the GM to give you ${me.asked_for}’s seat.`),
    seats.length > 0 && [
      !me.asked_for && h("p.quiet", no_gm ? RETURNING_ALONE : RETURNING),
      buttonRow(seats.map((option) => optionButton(app, option))),
    ],
    app.table.offered("take_party").map((option) => optionButton(app, option, "primary big")),
    heroChoices(app),
  );
}

/**
 * @param {App} app
 * @param {() => void} [onDone]
 */
export function heroChoices(app, onDone) {
  const free = app.table.offered("take_hero").flatMap((option) => {
    const hero = app.table.find(option.action.hero);
    return hero ? heroButton(hero, () => choose(app, option, { onDone })) : [];
  });
  return [free.length > 0 && [list(free), h("h3", "Or someone new")], waysToMake(app, onDone)];
}
