// One encounter, to read, change or start.

/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { button, buttonRow, pinned } from "../../ui/widgets.js";
import { editCard } from "../cards.js";
import { cardRow, castLines, lootButtons, notesView, tableRows } from "./contents.js";
import { editEncounter } from "./encounter-form.js";
import { oddsAndResize } from "./resizing.js";
import { editTable } from "./table-form.js";

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 */
export function startEncounter({ app }, { id }) {
  return app.act({ type: "start_encounter", encounter: id }, () => app.page.closeDialogs());
}

/**
 * @param {Prep} prep
 * @param {string} id
 */
export function openEncounter(prep, id) {
  const { app } = prep;
  app.page.open("Encounter", (close) => {
    const encounter = prep.encounter(id);
    if (!encounter) return null;
    const { name, adventure, played } = encounter;
    return [
      h("h3", h("bdi", name)),
      castLines(encounter),
      oddsAndResize(prep, encounter),
      id === prep.view.current &&
        h("p.quiet", "After you edit its cast, start it again to bring them in."),
      encounter.cards.map((card) =>
        cardRow(
          app,
          card,
          { whole: true },
          button("Edit", () => editCard(app, id, card)),
        ),
      ),
      notesView(app, encounter),
      lootButtons(app, encounter),
      tableRows(app, encounter, (index) => button("Edit", () => editTable(prep, id, index))),
      buttonRow(
        button("Add a card", () => editCard(app, id)),
        button("Add a table", () => editTable(prep, id)),
      ),
      placeButtons(prep, encounter, close),
      pinned(
        buttonRow(
          button("Edit notes and cast", () => editEncounter(prep, adventure, encounter)),
          button(
            played ? "Start it again" : "Start it",
            () => startEncounter(prep, encounter),
            "primary",
          ),
        ),
      ),
    ];
  });
}

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 * @param {() => void} close
 */
function placeButtons(prep, encounter, close) {
  const { app } = prep;
  const all = prep.encountersOf(encounter.adventure);
  const place = all.indexOf(encounter) + 1;
  /**
   * @param {string} label
   * @param {number} by
   */
  function mover(label, by) {
    const onclick = () => app.act({ type: "move_encounter", encounter: encounter.id, by });
    return h("button", { onclick, disabled: !all[place - 1 + by] }, label);
  }
  const remove = () => app.act({ type: "remove_encounter", encounter: encounter.id }, close);
  return h(
    "div.row",
    h("span.grow", `${place} of ${all.length}`),
    mover("Earlier", -1),
    mover("Later", 1),
    button("Remove", remove, "danger"),
  );
}
