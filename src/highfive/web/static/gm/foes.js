// The foes: those in play, and those kept for later.

/** @import { App } from "../table/app.js" */
/** @import { Command } from "../table/commands.js" */
import { everyone, idsOf } from "../core/cast.js";
import { h } from "../core/dom.js";
import { openAddFoes } from "../table/add-foes.js";
import { commandButton } from "../table/commands.js";
import { castList } from "../table/figures.js";
import { button, folded, panel } from "../ui/widgets.js";
import { openCharacter } from "./character.js";

/** @param {App} app */
export function foesPanel(app) {
  const { view } = app.table;
  const shown = view.foes.filter((foe) => !foe.hidden);
  const kept = everyone(view).filter((foe) => foe.hidden && !foe.elsewhere);
  const rows = (/** @type {Api.Figure[]} */ figures) =>
    castList(app, figures, { pick: (foe) => openCharacter(app, foe) });
  const bringIn = () => app.act({ type: "show_foes", who: idsOf(kept) });
  const clearing = !view.fight && clearTheFallen(app);
  return panel(
    "Foes",
    shown.length > 0 && rows(shown),
    h(
      "div.spread",
      button("Add foes", () => openAddFoes(app), "link"),
      clearing && commandButton(clearing, { style: "link" }),
    ),
    kept.length > 0 &&
      folded(`Kept for later (${kept.length})`, rows(kept), button("Bring them all in", bringIn)),
  );
}

/**
 * What can be done to all the foes in play at once.
 * @param {App} app
 * @returns {(Command | false)[]}
 */
export function foeCommands(app) {
  const { fight, foes } = app.table.view;
  const shown = foes.filter((foe) => !foe.hidden);
  const who = idsOf(shown);
  return [
    clearTheFallen(app),
    !fight &&
      shown.some((foe) => foe.condition !== "unhurt") && {
        label: "Heal foes",
        run: () => app.act({ type: "heal_all", who }),
      },
    !fight &&
      who.length > 0 && {
        label: "Put all foes away",
        words: "hide keep later",
        run: () => app.act({ type: "show_foes", who, shown: false }),
      },
  ];
}

/**
 * @param {App} app
 * @returns {Command | false}
 */
function clearTheFallen(app) {
  const fallen = app.table.view.foes.filter((foe) => !foe.hidden && foe.condition === "out");
  const run = () => app.act({ type: "remove", who: idsOf(fallen), keep_people: true });
  return fallen.length > 0 && { label: "Clear the fallen", words: "remove dead foes", run };
}
