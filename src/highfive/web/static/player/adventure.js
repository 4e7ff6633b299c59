// With no GM: the card on display, and what can happen next.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { cardView } from "../table/cards.js";
import { optionButton } from "../table/options.js";
import { folded, panel } from "../ui/widgets.js";

/** @param {App} app */
export function adventurePanel(app) {
  const { table } = app;
  const { card, scene } = table.view;
  // They change the card or the page above the finger, so the reader is taken back to the top.
  const fromTheTop = { onDone: () => scrollTo(0, 0) };
  const next = table.options.find(({ onward }) => onward === "next");
  const later = table.options.filter(({ onward }) => onward === "later");

  return panel(
    "What happens?",
    card &&
      (foughtSinceTheCard(app)
        ? folded("The last card", cardView(app, card))
        : cardView(app, card)),
    next && optionButton(app, next, "primary big", fromTheTop),
    h(
      "div.row.even.onward",
      table.offered("give").map((option) => optionButton(app, option, "names")),
      table.offered("roll_table").map((option) => optionButton(app, option)),
      scene?.over && table.offered("end_scene").map((option) => optionButton(app, option)),
      [...later, ...table.offered("clear_card")].map((option) =>
        optionButton(app, option, "", fromTheTop),
      ),
    ),
  );
}

/** @param {App} app */
function foughtSinceTheCard({ table }) {
  const turns = table.log.filter(
    ({ kind, undone }) => !undone && ["card", "ending"].includes(kind),
  );
  return turns.at(-1)?.kind === "ending";
}
