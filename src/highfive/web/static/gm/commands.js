// Everything that the GM can do. More lists it, and the search box finds it.

/** @import { App } from "../table/app.js" */
/** @import { Command } from "../table/commands.js" */
/** @import { Invitation } from "./invitation.js" */
/** @import { Prep } from "./prep/prep.js" */
import { homeLink } from "../core/home.js";
import { pageAddress } from "../core/pages.js";
import { inBrowser } from "../core/transport.js";
import { openAddFoes } from "../table/add-foes.js";
import { openNewCounter } from "../table/counters.js";
import { download, printAddress } from "../table/files.js";
import { openGive } from "../table/giving.js";
import { downloadThisCampaign } from "../table/kept-here.js";
import { showLuck } from "../table/log.js";
import { choose } from "../table/options.js";
import { openDiceChoices } from "../table/own-dice.js";
import { openRecap } from "../table/recap.js";
import { showRules } from "../table/reference.js";
import { openOracle, openPrompt, openSay, openThrow } from "../table/story.js";
import { openAdvice } from "./advice.js";
import { openNewCard, openShownCards } from "./cards.js";
import { openAddHero, openAnyone, openAwardXp } from "./cast.js";
import { openEnding } from "./fight.js";
import { foeCommands } from "./foes.js";
import { openGmLinks } from "./gm-links.js";
import { openWholeLog } from "./log.js";
import { editAdventure } from "./prep/adventure-form.js";
import { openEncounter } from "./prep/encounter.js";
import { openPrep } from "./prep/list.js";
import { openLoading } from "./prep/loading.js";
import { openResize } from "./prep/resizing.js";
import { openRolls } from "./rolls.js";
import { openAttendance, openHarmOrHeal, openInventFight } from "./rulings.js";
import { openSeats } from "./seats.js";
import { openSettings } from "./settings.js";
import { openSharedScreen } from "./shared-screen.js";
import { openStartFight } from "./start-fight.js";

const SHEET_SUFFIXES = { text: "txt", json: "json", csv: "csv" };

/** @type {Api.Action["type"][]} The view's options that need no more than their label. */
const READY_TO_SEND = [
  "start_encounter",
  "finish_adventure",
  "next_card",
  "clear_card",
  "reinforce",
  "heal_all",
  "roll_initiative",
  "foes_act",
  "retreat",
  "end_fight",
  "end_call",
  "end_scene",
  "undo",
  "redo",
];

/** @type {Partial<Record<Api.Action["type"], string>>} */
const OTHER_WORDS = { start_encounter: "next encounter", heal_all: "rest" };

/** @typedef {(Command | false | null | undefined)[]} Some */

/**
 * What More holds: all that has no button of its own on the screen.
 * @param {Prep} prep
 * @param {Invitation} invitation
 */
export function menu(prep, invitation) {
  const { app } = prep;
  const { ready } = app.table.view;
  return [
    { heading: "The story", commands: given(ready ? forTheStory(app) : []) },
    { heading: "The cast", commands: given(ready ? forTheCast(app) : []) },
    { heading: "Look back", commands: given(forLookingBack(app)) },
    { heading: "This campaign", commands: given(forTheCampaign(app, invitation)) },
    { heading: "Print", commands: forPrinting(app), areFiles: true },
    { heading: "Download, secrets included", commands: forDownloading(app), areFiles: true },
  ].filter(({ commands }) => commands.length);
}

/**
 * @param {Prep} prep
 * @param {Invitation} invitation
 */
export function allCommands(prep, invitation) {
  const listed = menu(prep, invitation).flatMap(({ commands }) => commands);
  return [...given(onTheScreen(prep, invitation)), ...listed];
}

/** @param {Some} commands */
function given(commands) {
  return commands.flatMap((command) => command || []);
}

/**
 * @param {string} label
 * @param {string} words
 * @param {() => unknown} run
 * @returns {Command}
 */
function command(label, words, run) {
  return { label, words, run };
}

/**
 * @param {Prep} prep
 * @param {Invitation} invitation
 * @returns {Some}
 */
function onTheScreen(prep, invitation) {
  const { app, current } = prep;
  const { fight } = app.table.view;
  const offered = READY_TO_SEND.flatMap((type) => app.table.offered(type));
  return [
    command("Call a roll", "ask test check", () => openRolls(app)),
    command("Start a scene", "stakes roll", () => openRolls(app, "scene")),
    command("Opposed roll", "contest against", () => openRolls(app, "opposed")),
    command("My own roll", "secret hidden", () => openRolls(app, "own")),
    !fight && command("Start a fight", "combat battle initiative", () => openStartFight(prep)),
    fight && command("What matters in this fight?", "odds advice", () => openAdvice(app)),
    fight && command("End the fight…", "stop finish", () => openEnding(app)),
    ...offered.map((option) =>
      command(option.label, OTHER_WORDS[option.action.type] ?? "", () => choose(app, option)),
    ),
    command("Add foes", "new monster enemy ally bystander npc", () => openAddFoes(app)),
    command(
      "Change someone, or act for them",
      "tag stun edit sheet health karma note portrait side remove help flee",
      () => openAnyone(app),
    ),
    command(
      "Players",
      "invite join code qr seat phone device remove personal link far away discord",
      () => openSeats(app, invitation),
    ),
    command("Prep", "encounters adventure notes print save markdown", () => openPrep(prep)),
    command("Load an adventure", "import open", () => openLoading(prep, () => openPrep(prep))),
    command("Write a new adventure", "", () => editAdventure(app, undefined, () => openPrep(prep))),
    current &&
      command("Edit this encounter", "change add card table notes", () =>
        openEncounter(prep, current.id),
      ),
    current?.foes.names.length
      ? command("Resize this fight", "make it easy easier fair hard harder", () =>
          openResize(prep, current),
        )
      : null,
  ];
}

/**
 * @param {App} app
 * @returns {Some}
 */
function forTheStory(app) {
  return [
    command("Show a card", "new picture handout whisper private", () => openNewCard(app)),
    command("Say a line", "write log", () => openSay(app)),
    command("Throw dice", "roll plain d6 d20 d100", () => openThrow(app)),
    command("Add a counter", "clock", () => openNewCounter(app)),
    command("Ask the oracle", "question yes no", () => openOracle(app)),
    command("Draw a prompt", "idea", () => openPrompt(app)),
  ];
}

/**
 * @param {App} app
 * @returns {Some}
 */
function forTheCast(app) {
  const { table } = app;
  const hasHeroes = table.view.heroes.length > 0;
  return [
    command("Harm or heal", "damage hurt wound health", () => openHarmOrHeal(app)),
    hasHeroes && command("Award XP", "experience give", () => openAwardXp(app)),
    hasHeroes && command("Give a thing", "loot item treasure gear", () => openGive(app)),
    command("Add a hero", "new character", () => openAddHero(app)),
    hasHeroes && command("Who is here tonight?", "away absent", () => openAttendance(app)),
    table.offered("invent_fight").length > 0 &&
      command("Give me a fight", "invent random foes", () => openInventFight(app)),
    ...foeCommands(app),
  ];
}

/**
 * @param {App} app
 * @returns {Some}
 */
function forLookingBack(app) {
  return [
    command("Recap", "last time evening", () => openRecap(app)),
    command("Cards shown", "again", () => openShownCards(app)),
    command("The whole log", "history undo back reveal earlier", () => openWholeLog(app)),
    command("Luck", "rigged statistics", () => showLuck(app)),
  ];
}

/**
 * @param {App} app
 * @param {Invitation} invitation
 * @returns {Some}
 */
function forTheCampaign(app, invitation) {
  const home = homeLink();
  return [
    command("How to play", "rules help", () => showRules(app)),
    command("Settings", "name change rules edition house solo no gm", () => openSettings(app)),
    command("Shared screen", "tv", () => openSharedScreen(app, invitation)),
    command("Dice and sound", "real vibration", () => openDiceChoices(app)),
    !inBrowser() &&
      command("GM links", "another device phone revoke", () => openGmLinks(app, invitation)),
    { label: "The odds lab", href: pageAddress("lab", { rules: app.table.book.house_rules }) },
    home !== null && {
      label: inBrowser() ? "Your campaigns" : "Your campaigns, backups and Quit",
      words: "home restore",
      href: home,
      inThisTab: true,
    },
  ];
}

/**
 * @param {App} app
 * @returns {Command[]}
 */
function forPrinting(app) {
  return [
    ["the heroes", "heroes"],
    ["foe cards", "foes"],
    ["a blank sheet", "blank"],
    ["the rules", "reference"],
  ].map(([label, what]) => ({ label: `Print ${label}`, href: printAddress(app, `what=${what}`) }));
}

/**
 * @param {App} app
 * @returns {Command[]}
 */
function forDownloading(app) {
  const words = "download save export";
  const sheets = ["heroes", "foes"].flatMap((what) =>
    Object.entries(SHEET_SUFFIXES).map(([format, suffix]) => {
      const name = `${what}.${suffix}`;
      return command(name, `${words} sheets`, () =>
        download(app, "sheets", name, { what, format }),
      );
    }),
  );
  return [
    command("The whole campaign", `${words} copy backup`, () =>
      inBrowser() ? downloadThisCampaign(app) : download(app, "export", "campaign.json"),
    ),
    command("Log as Markdown", words, () => download(app, "log.md")),
    command("Log as CSV", words, () => download(app, "log.csv")),
    ...sheets,
  ];
}
