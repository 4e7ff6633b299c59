// What the GM does next. One button on the screen is yellow, and this decides which. While play
// waits for a player, none is.

/** @import { App } from "../table/app.js" */
/** @import { Prep } from "./prep/prep.js" */
import { h } from "../core/dom.js";
import { seqOf } from "../core/log.js";
import { result } from "../table/dice.js";
import { optionButton } from "../table/options.js";
import { button } from "../ui/widgets.js";
import { openRolls } from "./rolls.js";
import { openStartFight } from "./start-fight.js";

/**
 * A "request" is a player's, which has a panel of its own.
 * @typedef {"request" | "call" | "turn" | "card" | "heal" | "fight" | "onward" | "roll"} Step
 */

/**
 * @param {Prep} prep
 * @returns {Step}
 */
export function nextStep(prep) {
  const { table } = prep.app;
  const { call, fight, scene, heroes, no_gm } = table.view;
  if (no_gm || table.offered("grant_seat").length || table.offered("withhold_cards").length) {
    return "request";
  }
  if (call?.asks.some((ask) => !ask.answered)) return "call";
  if (fight) return "turn";
  if (scene && !scene.over) return "roll";
  const here = heroes.filter((hero) => !hero.away);
  if (here.some((hero) => hero.condition === "out")) return "heal";
  if (cardToShow(prep)) return "card";
  if (isFightAhead(prep.app)) return "fight";
  if (!onwardOptions(prep.app).length) return "roll";
  return table.offered("heal_all").length ? "heal" : "onward";
}

/**
 * The encounter's first card that nobody has seen.
 * @param {Prep} prep
 */
export function cardToShow({ current }) {
  return current?.cards.find((card) => !card.shown && !card.seen_by.length);
}

/**
 * Whether foes stand in view who have yet to be fought.
 * @param {App} app
 */
export function isFightAhead({ table }) {
  const { foes, ending } = table.view;
  const inView = foes.filter((foe) => !foe.hidden && !foe.numberless);
  const entered = table.log.filter(({ fact, undone }) => fact?.type === "entered" && !undone);
  if (ending && seqOf(entered.at(-1)) > seqOf(ending)) {
    return inView.some((foe) => foe.condition !== "out");
  }
  return !ending && inView.length > 0 && inView.every((foe) => foe.condition !== "out");
}

/** @param {App} app */
function onwardOptions({ table }) {
  return [...table.offered("start_encounter"), ...table.offered("finish_adventure")];
}

/**
 * The ways to move the game on, outside a fight.
 * @param {Prep} prep
 * @param {Step} next
 */
export function stepsBar(prep, next) {
  const { app } = prep;
  const style = (/** @type {Step} */ step) => (step === next ? "names primary" : "names");
  return h(
    "div.row.even.steps",
    { key: "steps" },
    button("Call a roll", () => openRolls(app), style("roll")),
    button("Start a fight", () => openStartFight(prep), style("fight")),
    app.table.offered("heal_all").map((option) => optionButton(app, option, style("heal"))),
    onwardOptions(app).map((option) => optionButton(app, option, style("onward"))),
  );
}

/**
 * The roll that the GM has just made outside a fight's steps, which the log tells better.
 * @param {App} app
 */
export function ownRoll(app) {
  const { table } = app;
  const entry = table.log.slice(-3).find((each) => each.seq === table.view.me.acted);
  const isFree = entry?.fact?.type === "rolled" && !entry.fact.step;
  return isFree && !entry.undone && seqOf(entry) > table.arrived ? result(app, entry) : null;
}
