// The GM's screen: three columns, for play, the cast, and the adventure over the log.

import { h } from "../core/dom.js";
import { serverRoot } from "../core/home.js";
import { inBrowser } from "../core/transport.js";
import { App } from "../table/app.js";
import { counterList } from "../table/counters.js";
import { keepingAlert, keptHerePanel, noJoining } from "../table/kept-here.js";
import { logContents } from "../table/log.js";
import { scenePanel } from "../table/scenes.js";
import { panel } from "../ui/widgets.js";
import { callPanel } from "./calls.js";
import { onShowPanel } from "./cards.js";
import { castPanel, heroesPanel } from "./cast.js";
import { discordTrouble } from "./discord.js";
import { endingPanel, FightPanel } from "./fight.js";
import { followName } from "./finding.js";
import { FoesPanel } from "./foes.js";
import { Invitation } from "./invitation.js";
import { followLink } from "./link.js";
import { masthead } from "./masthead.js";
import { adventurePanel } from "./prep/now.js";
import { Prep } from "./prep/prep.js";
import { cardsToPassOn, seatRequests } from "./seats.js";
import { SettingsForm, soloAddress } from "./settings.js";
import { toolsPanel } from "./tools.js";
import { logControls } from "./undo.js";
import { whispersPanel } from "./whispers.js";

/** A panel is a function of the app or, if it has something to remember, a class with `draw`. */
class GmScreen {
  /** @type {string[]} The fight, call and scene that were running when it was last drawn. */
  #running = [];

  /** @param {App} app Once its table has loaded. */
  constructor(app) {
    this.app = app;
    this.invitation = new Invitation(app);
    this.prep = new Prep(app);
    app.followName = (name) => followName(this.prep, name);
    this.fight = new FightPanel(app);
    this.foes = new FoesPanel(app);
    this.setup = new SettingsForm(app);
  }

  draw() {
    const { app } = this;
    const { ready, fight } = app.table.view;
    this.prep.refresh();
    this.#showWhatHasBegun();
    const adventure = adventurePanel(this.prep);
    const log = panel(
      "The log",
      logContents(app, (passage) => logControls(app, passage)),
    );
    return [
      masthead(app, this.invitation, this.prep),
      h(
        "main.columns",
        { class: [adventure && "prepared", fight && "fighting"].filter(Boolean).join(" ") },
        column(
          "Play",
          ready
            ? this.#play()
            : [keepingAlert(app), panel("A new campaign", this.setup.draw("Open the table"))],
        ),
        adventure,
        column("The cast", ready ? this.#cast() : this.#invitePanel()),
        column("What has happened", [discordTrouble(app), log]),
      ),
    ];
  }

  /** A fight, a call or a scene appears at the top of Play, which may have been scrolled. */
  #showWhatHasBegun() {
    const { fight, call, scene } = this.app.table.view;
    const running = [fight && "fight", call?.id, scene?.id].flatMap((each) => each ?? []);
    if (running.some((each) => !this.#running.includes(each))) {
      document.querySelector('[aria-label="Play"]')?.scrollTo(0, 0);
    }
    this.#running = running;
  }

  #play() {
    const { app } = this;
    const { call, scene, fight, card } = app.table.view;
    const isAtHand = this.prep.current?.cards.some(({ id }) => id === card?.id);
    const counters = counterList(app);
    const { warning } = app.table.screen;
    return [
      warning && h("p.alert", { role: "alert" }, warning),
      keepingAlert(app),
      seatRequests(app),
      whispersPanel(app),
      cardsToPassOn(app),
      app.table.view.no_gm && noGmPanel(app),
      endingPanel(app),
      fight && this.fight.draw(fight),
      call && callPanel(app, call),
      scene && scenePanel(app, scene),
      counters && panel("Counters", counters),
      toolsPanel(app),
      !isAtHand && onShowPanel(app),
      !(call || scene || fight) && this.#invitePanel(),
    ];
  }

  #cast() {
    const { app } = this;
    const { allies, bystanders, fight } = app.table.view;
    const onlookers = castPanel(app, "Bystanders", bystanders);
    return [
      heroesPanel(app),
      castPanel(app, "Allies", allies),
      !fight && onlookers,
      this.foes.draw(),
      fight && onlookers,
    ];
  }

  #invitePanel() {
    const { app } = this;
    if (inBrowser()) return [panel("Players", noJoining(app)), keptHerePanel(app)];
    return panel("Players, scan this", this.invitation.draw());
  }
}

/** @param {App} app */
function noGmPanel(app) {
  return panel(
    "This table has no GM",
    h("p", "This screen shows what lies ahead. Settings brings the GM back."),
    h("a.button.primary", { href: soloAddress(app) }, "Go and play"),
  );
}

/**
 * @param {string} label
 * @param {import("../core/dom.js").Child} panels
 */
function column(label, panels) {
  return h("section.column.scrolls", { key: label, "aria-label": label, tabindex: 0 }, panels);
}

/** @param {boolean} hasToken */
function outside(hasToken) {
  const lost = panel(
    "This is the GM’s screen",
    serverRoot()
      ? h(
          "p",
          "Open it from ",
          h("a", { href: `${serverRoot()}home` }, "the home page"),
          ", or with a GM link.",
        )
      : h("p", "Open it with the “GM only” link that the server printed when it started."),
    h("p", "Players ", h("a", { href: "./" }, "join here"), "."),
  );
  return [
    h("header.masthead", h("h1", h("span.logo", "High Five"))),
    h("main.narrow", hasToken ? panel("Finding the table…") : lost),
  ];
}

async function start() {
  const app = new App("gm");
  /** @type {GmScreen | null} */
  let screen = null;
  addEventListener("hashchange", () => followLink(app));
  await followLink(app);
  app.start(() => {
    if (!app.client.token || !app.table.loaded) return outside(Boolean(app.client.token));
    screen ??= new GmScreen(app);
    return screen.draw();
  });
}

start();
