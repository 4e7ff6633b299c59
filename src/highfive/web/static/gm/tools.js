// What the GM can start.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { seqOf } from "../core/log.js";
import { openNewCounter } from "../table/counters.js";
import { result } from "../table/dice.js";
import { openGive } from "../table/giving.js";
import { waysToMake } from "../table/new-hero.js";
import { optionButton } from "../table/options.js";
import { openRecap } from "../table/recap.js";
import { openScene } from "../table/scenes.js";
import { openOracle, openPrompt, openSay, openThrow } from "../table/story.js";
import { button, buttonRow, folded, panel } from "../ui/widgets.js";
import { openCall } from "./calls.js";
import { openNewCard, openShownCards } from "./cards.js";
import { openAwardXp } from "./cast.js";
import { openFreeRoll, openOpposedRoll } from "./rolls.js";
import { openHarmOrHeal, openInventFight } from "./rulings.js";
import { openStartFight } from "./start-fight.js";

/** @param {App} app */
export function toolsPanel(app) {
  const { table, page } = app;
  const { scene, fight, heroes } = table.view;
  const own = ownRoll(app);
  return panel(
    "What happens?",
    h(
      "div.row.even.tools",
      button("Call a roll", () => openCall(app), fight ? "" : "primary"),
      (!scene || scene.over) && button("Start a scene", () => openScene(app)),
      !fight && button("Start a fight", () => openStartFight(app)),
      button("Opposed roll", () => openOpposedRoll(app)),
      button("Roll, or secret roll", () => openFreeRoll(app)),
    ),
    own && result(app, own),
    buttonRow(
      table.offered("heal_all").map((option) => optionButton(app, option)),
      heroes.length > 0 && button("Award XP", () => openAwardXp(app)),
      heroes.length > 0 && button("Give a thing", () => openGive(app)),
      button("Add a hero", () => page.open("Add a hero", (close) => waysToMake(app, close))),
    ),
    folded("Cards, dice and more", moreTools(app)),
  );
}

/** @param {App} app */
function moreTools(app) {
  const { table } = app;
  return buttonRow(
    button("Show a card", () => openNewCard(app)),
    button("Say a line", () => openSay(app)),
    button("Throw dice", () => openThrow(app)),
    button("Harm or heal", () => openHarmOrHeal(app)),
    button("Add a counter", () => openNewCounter(app)),
    button("Ask the oracle", () => openOracle(app)),
    button("Draw a prompt", () => openPrompt(app)),
    table.offered("invent_fight").length > 0 &&
      button("Give me a fight", () => openInventFight(app)),
    button("Cards shown", () => openShownCards(app)),
    button("Recap", () => openRecap(app)),
  );
}

/**
 * The roll that the GM has just made outside a fight's steps, which the log tells better.
 * @param {App} app
 */
function ownRoll({ table }) {
  const entry = table.log.slice(-3).find((each) => each.seq === table.view.me.acted);
  const isFree = entry?.fact?.type === "rolled" && !entry.fact.step;
  return isFree && !entry.undone && seqOf(entry) > table.arrived ? entry : null;
}
