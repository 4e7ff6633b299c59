// What the shared screen shows.

/** @import { App } from "../table/app.js" */
import { groupAlike, present } from "../core/cast.js";
import { h } from "../core/dom.js";
import { latestPassages, passagesOf, stepOf, storyOfPassage } from "../core/log.js";
import { countedFace } from "../dice/faces.js";
import { cardOf, cardTitle } from "../table/cards.js";
import { counterFace } from "../table/counters.js";
import { verdict } from "../table/dice.js";
import { castList } from "../table/figures.js";
import { markdown } from "../table/markdown.js";
import { answerOf, sceneCounters } from "../table/progress.js";
import { diceIn } from "../table/throws.js";
import { boldName, panel } from "../ui/widgets.js";
import { fitted } from "./fit.js";

const PASSAGES_SHOWN = 7;
const MOST_NAMED = 5;

/** @param {App} app */
export function turn({ table }) {
  const { name, fight, ending } = table.view;
  const justEnded = ending && ending.first === table.log.at(-1)?.first;
  if (!fight) return [h("h1", h("bdi", name)), justEnded && h("p", ending.text)];
  const awaited = [fight.paused_for, fight.due ? [fight.due.who] : [], fight.waiting].find(
    (ids) => ids.length,
  );
  const { alone, crowds } = groupAlike((awaited ?? []).flatMap((id) => table.find(id) ?? []));
  const names = [
    ...alone.map((figure) => figure.name),
    ...crowds.map((crowd) => `${crowd[0].stem} ×${crowd.length}`),
  ];
  const unnamed = names.length - MOST_NAMED;
  const named = names.slice(0, MOST_NAMED).join(", ");
  return [
    h("h1", fight.heading),
    names.length > 0 && h("p", "To act: ", boldName(named), unnamed > 0 && ` and ${unnamed} more`),
  ];
}

/**
 * The card on display, or else the latest of the story.
 * @param {App} app
 */
export function stage(app) {
  const { card } = app.table.view;
  if (!card || isFoughtOver(app.table)) {
    return h("div.stage.panel", { key: "story" }, fitted("latest", latestStory(app)));
  }
  return h(
    "div.stage.card",
    { key: card.id },
    card.picture && app.pictures.draw(card.picture, "The card’s picture"),
    card.text && fitted("words", markdown(card.text)),
  );
}

/**
 * Whether there has been fighting since the card was shown.
 * @param {App["table"]} table
 */
function isFoughtOver({ log, view }) {
  const last = standing(log)
    .filter(
      (entry) =>
        cardOf(entry) || entry.kind === "fight" || stepOf(entry) || entry.seq === view.ending?.seq,
    )
    .at(-1);
  return last ? !cardOf(last) : Boolean(view.fight);
}

/** @param {Api.Entry[]} log */
function standing(log) {
  return log.filter((entry) => !entry.undone);
}

/**
 * Oldest first: all that the latest action did, after as much from before as there is room for.
 * @param {App} app
 */
function latestStory({ table }) {
  const passages = passagesOf(standing(table.log));
  const latest = latestPassages(standing(table.log)).length;
  const shown = passages.slice(-Math.max(latest, PASSAGES_SHOWN));
  return shown.map((passage, index) => {
    const [opening] = passage;
    const card = cardOf(opening);
    const style = [
      index >= shown.length - latest && "now",
      passage.some(({ damage }) => damage) && "wounding",
    ];
    return h(
      "p",
      {
        key: opening.seq,
        dir: "auto",
        "data-kind": opening.kind,
        class: style.filter(Boolean).join(" "),
      },
      card ? cardTitle(card) : storyOfPassage(passage),
    );
  });
}

/**
 * What the latest action cost each character, by id.
 * @param {Api.Entry[]} log
 */
function latestWounds(log) {
  /** @type {Map<string, number>} */
  const wounds = new Map();
  for (const { against, damage } of latestPassages(standing(log)).flat()) {
    if (against && damage) wounds.set(against, (wounds.get(against) ?? 0) + damage);
  }
  return wounds;
}

/** @param {App} app */
export function castPanels(app) {
  const { heroes, allies = [], foes, bystanders = [], counters = [], call, scene } = app.table.view;
  const party = present(app.table.view, [...heroes, ...allies]);
  const asks = (call?.asks ?? []).map((ask) => h("div.spread", boldName(ask.name), answerOf(ask)));
  const wounds = latestWounds(app.table.log);
  return [
    call && panel(call.label, asks, call.outcome && h("b", call.outcome)),
    scene && panel(scene.label, sceneCounters(scene)),
    party.length > 0 && panel("Heroes", castList(app, party, { wounds })),
    foes.length > 0 && panel("Foes", castList(app, foes, { wounds })),
    bystanders.length > 0 && panel("Bystanders", castList(app, bystanders)),
    counters.length > 0 && panel("Counters", counters.map(counterFace)),
  ];
}

/**
 * The latest roll, throw or answer of the oracle's, unless it was in a fight, which the stage tells.
 * @param {App} app
 */
export function lastRoll({ table }) {
  const passage = passagesOf(standing(table.log))
    .filter(([{ kind }]) => ["roll", "throw", "oracle"].includes(kind))
    .at(-1);
  if (!passage || table.view.fight || stepOf(passage[0])) return null;
  const roll = passage.filter((entry) => entry.verdict).at(-1) ?? passage[0];
  return h(
    "div.big-roll",
    { key: roll.seq },
    roll.roll && h("span.dice", diceIn(roll).map(countedFace)),
    roll.throw && h("b.total", `${roll.throw.total}`),
    h(
      "div.grow",
      roll.verdict && h("p.headline", verdict(roll)),
      h("p", { dir: "auto" }, storyOfPassage(passage)),
    ),
  );
}
