// The encounter that is being played, and the one that comes next.

/** @import { App } from "../../table/app.js" */
/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { markdown } from "../../table/markdown.js";
import { optionButton } from "../../table/options.js";
import { boldName, button, buttonRow } from "../../ui/widgets.js";
import { cardRow, lootButtons, notesFold, notesView, tableRows, titleOf } from "./contents.js";
import { openEncounter } from "./encounter.js";
import { openPrep } from "./list.js";
import { resizeButtons } from "./resizing.js";

/**
 * The panel, or null if nothing is prepared. Its key changes with the encounter, so that each new
 * encounter is scrolled to its top.
 * @param {Prep} prep
 */
export function adventurePanel(prep) {
  const { current } = prep;
  const next = upcoming(prep);
  const adventure = prep.adventure((current ?? next)?.adventure);
  if (!adventure) return null;
  const contents = current
    ? playing(prep, current, adventure, next)
    : [next && nextUp(prep, next, "primary big"), markdown(adventure.notes, prep.app.followName)];
  return h(
    "section.column.scrolls.adventure",
    { key: `adventure ${current?.id}`, "aria-label": "The adventure", tabindex: 0 },
    h("section.panel", h("h2", { dir: "auto" }, current?.name ?? titleOf(adventure)), contents),
  );
}

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 * @param {Api.AdventureView} adventure
 * @param {Api.EncounterView} [next]
 */
function playing(prep, encounter, adventure, next) {
  const { app } = prep;
  const cards = cardRows(app, encounter.cards);
  const notes = [encounter.notes && h("h3", "Only you see this"), notesView(app, encounter)];
  return [
    app.table.offered("reinforce").map((option) => optionButton(app, option, "names")),
    // In a fight there is little room, and the notes are what is wanted.
    app.table.view.fight ? [notes, cards] : [cards, comingFight(prep, encounter), notes],
    lootButtons(app, encounter),
    tableRows(app, encounter),
    next && nextUp(prep, next),
    notesFold(app, titleOf(adventure), adventure.notes),
    buttonRow(
      button("Change this one", () => openEncounter(prep, encounter.id)),
      button("All encounters", () => openPrep(prep)),
    ),
  ];
}

/**
 * Only the card to read aloud now is whole, so that the notes stay near the top.
 * @param {App} app
 * @param {Api.PreparedCard[]} cards
 */
function cardRows(app, cards) {
  const opening = cards.some((card) => card.shown) ? undefined : cards.at(0);
  return cards.map((card) => {
    const due = card === opening;
    return cardRow(app, card, { whole: due || card.id === app.table.view.card?.id, due });
  });
}

/**
 * The encounter's own fight, while it has yet to be fought.
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 */
function comingFight(prep, encounter) {
  const { app } = prep;
  const foes = app.table.view.foes.filter((foe) => !foe.hidden);
  const fought = app.table.view.ending || foes.some((foe) => foe.condition === "out");
  if (!encounter.foes.names.length || !foes.length || fought) return null;
  return h(
    "div.spread.coming-fight",
    { key: "fight" },
    prep.odds.draw(encounter),
    resizeButtons(prep, encounter),
  );
}

/**
 * The encounter that the table offers to start, if it does.
 * @param {Prep} prep
 */
function upcoming(prep) {
  const action = prep.app.table.offered("start_encounter").at(0)?.action;
  return action?.type === "start_encounter" ? prep.encounter(action.encounter) : undefined;
}

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 * @param {string} [style]
 */
function nextUp(prep, encounter, style) {
  const { app } = prep;
  const { summary } = encounter.foes;
  return h(
    "div.stack.next-up",
    { key: "next" },
    summary &&
      h(
        "p",
        "Next, ",
        boldName(encounter.name),
        ": ",
        h("bdi", summary),
        ". ",
        prep.odds.draw(encounter),
      ),
    resizeButtons(prep, encounter),
    app.table.offered("start_encounter").map((option) => optionButton(app, option, style)),
  );
}
