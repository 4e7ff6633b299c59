// A player's phone. At a table with no GM, it is the only screen.

import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { App } from "../table/app.js";
import { cardView } from "../table/cards.js";
import { keepingAlert, keptHerePanel } from "../table/kept-here.js";
import { logContents } from "../table/log.js";
import { Modifier } from "../table/modifier.js";
import { panel } from "../ui/widgets.js";
import { adventurePanel } from "./adventure.js";
import { choosePanel } from "./choose.js";
import { dock } from "./dock.js";
import { Greeting } from "./greeting.js";
import { followLink, joinPanel } from "./join.js";
import { logo, masthead } from "./masthead.js";
import { NewCards } from "./new-cards.js";
import { News } from "./news.js";
import { othersPanels } from "./others.js";
import { ownSeatFold } from "./own-seat.js";
import { Party } from "./party.js";
import { sheetPanel } from "./sheet.js";

/**
 * @param {App} app
 * @param {Party} party
 * @param {Modifier} modifier The dock's, which the sheet's traits use too.
 * @param {News} news
 */
function contents(app, party, modifier, news) {
  const { client, table } = app;
  if (!client.token) return [logo(), h("main.narrow", joinPanel(app))];
  if (!table.loaded) return [logo(), h("main.narrow", panel("Finding the table…"))];
  const { me, card, fight } = table.view;
  const log = panel(table.runsTheTable ? "The journal" : "The story", logContents(app));
  const foot = inBrowser() ? keptHerePanel(app) : ownSeatFold(app);
  if (!me.hero)
    return [
      masthead(app),
      h("main.narrow", { key: "choose" }, keepingAlert(app), choosePanel(app), log, foot),
    ];
  const front = party.front();
  const leads = table.runsTheTable && !fight;
  return [
    masthead(app),
    h(
      "div.layout",
      h(
        "main",
        keepingAlert(app),
        leads && adventurePanel(app),
        party.tabs(),
        sheetPanel(app, front, modifier),
        othersPanels(app),
        !leads && card && panel("On the table", cardView(app, card)),
        log,
        foot,
      ),
      dock(app, front, modifier, news),
    ),
  ];
}

async function start() {
  const app = new App("player");
  const party = new Party(app);
  const modifier = new Modifier();
  const news = new News(app);
  const greeting = new Greeting(app);
  const newCards = new NewCards(app);
  app.afterEachView(() => greeting.check());
  app.afterEachView(() => newCards.check());
  addEventListener("hashchange", () => followLink(app));
  await followLink(app);
  app.start(() => contents(app, party, modifier, news));
}

start();
