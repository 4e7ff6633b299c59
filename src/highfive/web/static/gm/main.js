// The GM's screen: the story or the turn in the widest column, with the cast and the log beside it.

/** @import { Step } from "./steps.js" */
import { h } from "../core/dom.js";
import { serverRoot } from "../core/home.js";
import { inBrowser } from "../core/transport.js";
import { App } from "../table/app.js";
import { counterList } from "../table/counters.js";
import { keepingAlert, keptHerePanel, noJoining } from "../table/kept-here.js";
import { scenePanel } from "../table/scenes.js";
import { panel } from "../ui/widgets.js";
import { callPanel } from "./calls.js";
import { onShowPanel } from "./cards.js";
import { castPanel, heroesPanel } from "./cast.js";
import { discordTrouble } from "./discord.js";
import { endingPanel, FightPanel } from "./fight.js";
import { asksToFind, followName, openGmFind } from "./finding.js";
import { foesPanel } from "./foes.js";
import { Invitation, isGathering } from "./invitation.js";
import { followLink } from "./link.js";
import { logPanel } from "./log.js";
import { masthead } from "./masthead.js";
import { adventurePanel } from "./prep/now.js";
import { Prep } from "./prep/prep.js";
import { cardsToPassOn, seatRequests } from "./seats.js";
import { SettingsForm, soloAddress } from "./settings.js";
import { nextStep, ownRoll, stepsBar } from "./steps.js";
import { whispersPanel } from "./whispers.js";

/** A panel is a function of the app or, if it has something to remember, a class with `draw`. */
class GmScreen {
  /** @type {string[]} The fight, call, scene and encounter that were on when it was last drawn. */
  #running = [];

  /** @param {App} app Once its table has loaded. */
  constructor(app) {
    this.app = app;
    this.invitation = new Invitation(app);
    this.prep = new Prep(app);
    app.followName = (name) => followName(this.prep, name);
    this.fight = new FightPanel(app);
    this.setup = new SettingsForm(app);
    addEventListener("keydown", (event) => {
      if (!app.client.token || !app.table.view.ready || !asksToFind(event)) return;
      event.preventDefault();
      openGmFind(this.prep, this.invitation);
    });
  }

  draw() {
    this.prep.refresh();
    this.#showWhatHasBegun();
    return [
      masthead(this.prep, this.invitation),
      h("main.columns", this.app.table.view.ready ? this.#inPlay() : this.#settingUp()),
    ];
  }

  #settingUp() {
    const { app } = this;
    const setup = panel("A new campaign", this.setup.draw("Open the table"));
    return [
      column("Play", [keepingAlert(app), setup]),
      column("The cast", this.#invitePanels()),
      column("What has happened", [discordTrouble(app), logPanel(app)]),
    ];
  }

  /** With no adventure and no fight, the log is the story. */
  #inPlay() {
    const { app, prep } = this;
    const next = nextStep(prep);
    const adventure = adventurePanel(prep, next === "card");
    const isLogAside = adventure || app.table.view.fight;
    const inviting = isGathering(prep) && this.#invitePanels();
    return [
      column("Play", [this.#play(next), adventure, !isLogAside && logPanel(app)]),
      column("The cast", this.#cast()),
      (inviting || isLogAside) &&
        column("What has happened", [inviting, isLogAside && logPanel(app)]),
    ];
  }

  /** What has just begun appears at the top of Play, which may have been scrolled. */
  #showWhatHasBegun() {
    const { fight, call, scene, ending } = this.app.table.view;
    const begun = [fight?.id, call?.id, scene?.id, ending?.at, this.prep.view.current];
    const running = begun.flatMap((each) => each ?? []);
    if (running.some((each) => !this.#running.includes(each))) {
      document.querySelector('[aria-label="Play"]')?.scrollTo(0, 0);
    }
    this.#running = running;
  }

  /** @param {Step} next */
  #play(next) {
    const { app } = this;
    const { call, scene, fight, card, no_gm } = app.table.view;
    const isAtHand = this.prep.current?.cards.some(({ id }) => id === card?.id);
    const { warning } = app.table.screen;
    return [
      !fight && stepsBar(this.prep, next),
      warning && h("p.alert", { role: "alert" }, warning),
      keepingAlert(app),
      discordTrouble(app),
      seatRequests(app),
      whispersPanel(app),
      cardsToPassOn(app),
      no_gm && noGmPanel(app),
      ownRoll(app),
      endingPanel(app),
      call && callPanel(app, call, next === "call"),
      fight && this.fight.draw(fight, next === "turn"),
      scene && scenePanel(app, scene),
      !isAtHand && onShowPanel(app),
    ];
  }

  #cast() {
    const { app } = this;
    const { allies, bystanders, fight } = app.table.view;
    const onlookers = castPanel(app, "Bystanders", bystanders);
    const counters = counterList(app);
    return [
      heroesPanel(app),
      castPanel(app, "Allies", allies),
      !fight && onlookers,
      foesPanel(app),
      fight && onlookers,
      counters && panel("Counters", counters),
    ];
  }

  #invitePanels() {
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
