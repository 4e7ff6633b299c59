// The encounter that is being played, and the one that comes next.

/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { markdown } from "../../table/markdown.js";
import { optionButton } from "../../table/options.js";
import { button, folded } from "../../ui/widgets.js";
import { cardToShow, isFightAhead } from "../steps.js";
import { cardRow, lootButtons, notesView, tableRows, titleOf } from "./contents.js";
import { openEncounter } from "./encounter.js";
import { oddsAndResize } from "./resizing.js";

/**
 * The panel, or null if nothing is prepared.
 * @param {Prep} prep
 * @param {boolean} isCardNext Whether showing a card is the next thing to do.
 */
export function adventurePanel(prep, isCardNext) {
  const { app, current } = prep;
  const next = upcoming(prep);
  const adventure = prep.adventure((current ?? next)?.adventure);
  if (!adventure) return null;
  return h(
    "section.panel.adventure",
    { key: `adventure ${current?.id}`, "aria-label": "The adventure" },
    h("h2", { dir: "auto" }, current?.name ?? titleOf(adventure)),
    current ? playing(prep, current, isCardNext) : markdown(adventure.notes, app.followName),
    next && nextUp(prep, next),
  );
}

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 * @param {boolean} isCardNext
 */
function playing(prep, encounter, isCardNext) {
  const { app } = prep;
  const { fight, ending, card: onShow } = app.table.view;
  const due = cardToShow(prep);
  const reinforce = app.table.offered("reinforce").map((each) => optionButton(app, each, "names"));
  const notes = [encounter.notes && h("h3", "Only you see this"), notesView(app, encounter)];
  const lootAndTables = [lootButtons(app, encounter), ...tableRows(app, encounter)].filter(Boolean);
  if (fight) {
    const rest = encounter.cards.filter((card) => card !== due);
    const aside = [...rest.map((card) => cardRow(app, card, { whole: false })), ...lootAndTables];
    return [
      reinforce,
      notes,
      due && cardRow(app, due, { whole: false }),
      aside.length > 0 && folded("Cards, loot and tables", aside),
    ];
  }
  // Only the card to read aloud now is whole, so that the notes stay near the top.
  const toRead = (!ending && encounter.cards.find(({ id }) => id === onShow?.id)) || due;
  return [
    reinforce,
    encounter.cards.map((card) =>
      cardRow(app, card, { whole: card === toRead, due: isCardNext && card === due }),
    ),
    isFightAhead(app) && oddsAndResize(prep, encounter),
    notes,
    lootAndTables,
  ];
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
 * A look ahead, if there are foes in it. A tap opens it, where it can be resized.
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 */
function nextUp(prep, encounter) {
  const { id, name, foes } = encounter;
  if (!foes.summary) return null;
  return h(
    "p.next-up",
    { key: "next" },
    "Next, ",
    button(name, () => openEncounter(prep, id), "link names"),
    ": ",
    h("bdi", foes.summary),
    ". ",
    prep.odds.draw(encounter),
  );
}
