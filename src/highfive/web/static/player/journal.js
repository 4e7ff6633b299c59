// The story, with the ways to add to it and to look back.

/** @import { App } from "../table/app.js" */
import { openCards } from "../table/cards.js";
import { openFind } from "../table/finding.js";
import { logContents } from "../table/log.js";
import { openRecap } from "../table/recap.js";
import { openThrow, sayForm } from "../table/story.js";
import { button, buttonRow } from "../ui/widgets.js";

/** @param {App} app */
export function openJournal(app) {
  app.page.open(app.table.runsTheTable ? "The journal" : "The story", () => [
    buttonRow(
      button("Cards", () => openCards(app)),
      button("Recap", () => openRecap(app)),
      button("People and search", () => openFind(app)),
      button("Throw dice", () => openThrow(app)),
    ),
    sayForm(app),
    logContents(app),
  ]);
}
