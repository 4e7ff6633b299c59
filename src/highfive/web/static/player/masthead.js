// The top of a player's page.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { choose } from "../table/options.js";
import { showRules } from "../table/reference.js";
import { openOracle } from "../table/story.js";
import { button } from "../ui/widgets.js";
import { openJournal } from "./journal.js";
import { openRunning } from "./running.js";

export function logo() {
  return h("header.masthead", h("h1", h("span.logo", "High Five")));
}

/** @param {App} app */
export function masthead(app) {
  const { name, me } = app.table.view;
  const running = app.table.runsTheTable && me.hero;
  return h(
    "header.masthead.seated",
    { class: running && "running" },
    h("h1", h("span.logo", "High Five"), h("bdi", name)),
    h("nav", { "aria-label": "The table" }, running ? runningButtons(app) : playingButtons(app)),
  );
}

/** @param {App} app */
function playingButtons(app) {
  return [button("Story", () => openJournal(app)), button("How to play", () => showRules(app))];
}

/** @param {App} app */
function runningButtons(app) {
  const [undo] = app.table.offered("undo");
  return [
    h("button", { key: "undo", disabled: !undo, onclick: () => choose(app, undo) }, "Undo"),
    button("Oracle", () => openOracle(app)),
    button("Journal", () => openJournal(app)),
    button("Table", () => openRunning(app)),
  ];
}
