// My hero: one sheet on a phone, for a table that plays with paper. It is a campaign with no GM,
// of which this page shows only the hero.

import { h } from "../core/dom.js";
import { heroChoices } from "../player/choose.js";
import { dock } from "../player/dock.js";
import { logo } from "../player/masthead.js";
import { News } from "../player/news.js";
import { sheetPanel } from "../player/sheet.js";
import { App } from "../table/app.js";
import { keepingAlert, keptHerePanel } from "../table/kept-here.js";
import { logContents } from "../table/log.js";
import { Modifier } from "../table/modifier.js";
import { choose } from "../table/options.js";
import { showRules } from "../table/reference.js";
import { openThrow } from "../table/story.js";
import { button, folded, panel } from "../ui/widgets.js";
import { rulesLine } from "./rules.js";
import { Tallies } from "./tallies.js";

/**
 * @param {App} app
 * @param {Modifier} modifier
 * @param {Tallies} tallies
 * @param {News} news
 */
function contents(app, modifier, tallies, news) {
  const { table } = app;
  if (!table.loaded) return [logo(), h("main.narrow", panel("Finding your hero…"))];
  const [hero] = table.view.me.characters ?? [];
  if (!hero) {
    const choosing = panel("My hero", heroChoices(app), rulesLine(app));
    return [
      masthead(app),
      h("main.narrow", { key: "choose" }, keepingAlert(app), choosing, keptHerePanel(app)),
    ];
  }
  return [
    masthead(app),
    h(
      "div.layout",
      h(
        "main",
        keepingAlert(app),
        tallies.draw(hero),
        sheetPanel(app, hero, modifier),
        folded("What has happened", logContents(app)),
        rulesLine(app),
        keptHerePanel(app),
      ),
      dock(app, hero, modifier, news),
    ),
  ];
}

/** @param {App} app */
function masthead(app) {
  const [undo] = app.table.offered("undo");
  const [redo] = app.table.offered("redo");
  return h(
    "header.masthead.seated.running",
    h("h1", h("span.logo", "High Five"), "My hero"),
    h(
      "nav",
      { "aria-label": "My hero" },
      h("button", { key: "undo", disabled: !undo, onclick: () => choose(app, undo) }, "Undo"),
      redo && button("Redo", () => choose(app, redo)),
      button("Throw dice", () => openThrow(app)),
      button("Rules", () => showRules(app)),
    ),
  );
}

/**
 * After an undo, or in a copy that was opened from a file, a lone hero needs no picking.
 * @param {App} app
 */
function takeLoneHero(app) {
  const { me, seq } = app.table.view;
  const free = app.table.offered("take_hero");
  if (me.hero || free.length !== 1) return;
  // This is no tap, so it does not wait its turn behind one.
  app.attempt(() => app.client.post("actions", { ...free[0].action, id: `lone hero ${seq}` }));
}

const app = new App("player");
const modifier = new Modifier();
const tallies = new Tallies(app);
const news = new News(app);
app.afterEachView(() => takeLoneHero(app));
app.start(() => contents(app, modifier, tallies, news));
