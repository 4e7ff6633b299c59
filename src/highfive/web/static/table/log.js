// The log: the story first, and the arithmetic when a passage is tapped.

/** @import { Child } from "../core/dom.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { passagesOf, seqOf, storyOfPassage } from "../core/log.js";
import { button, figuresTable, tag } from "../ui/widgets.js";
import { cardOf, cardTitle, openCard } from "./cards.js";
import { diceOf, lookOf } from "./dice.js";
import { download } from "./files.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });

/**
 * Newest first.
 * @param {App} app
 * @param {(passage: Api.Entry[]) => Child} [controls] Gives a passage's buttons.
 */
export function logContents(app, controls) {
  const { table, page } = app;
  const loadEarlier = () => app.attempt(() => table.loadEarlier()).then(page.redraw);
  return [
    logList(table.log, (passage) => [foldingPassage(app, passage), controls?.(passage)]),
    h(
      "p.row",
      seqOf(table.log[0]) > 1 && button("Earlier", loadEarlier),
      button("Luck", () => showLuck(app)),
      button("Save the log", () => download(app, "log.md")),
    ),
  ];
}

/**
 * Newest first, under the date of each evening.
 * @param {Api.Entry[]} log
 * @param {(passage: Api.Entry[]) => Child} draw
 */
export function logList(log, draw) {
  const passages = passagesOf(log).reverse();
  const items = passages.map((passage, index) => {
    const { evening } = passage[0];
    const newEvening = evening && evening !== passages[index - 1]?.[0].evening;
    return [
      newEvening && h("li.evening", { key: evening }, DAY.format(new Date(evening))),
      passageItem(passage, draw(passage)),
    ];
  });
  return h("ol.log", items);
}

/**
 * @param {Api.Entry[]} passage
 * @param {Child} contents
 */
function passageItem([opening], contents) {
  const joinsAction = opening.first !== opening.seq && "follows";
  const style = [joinsAction, ...marksOf(opening)].filter(Boolean).join(" ");
  return h("li", { key: opening.seq, "data-kind": opening.kind, class: style }, contents);
}

/** @param {Api.Entry} entry */
function marksOf({ secret, undone }) {
  return [secret && "secret", undone && "undone"].filter((mark) => typeof mark === "string");
}

/**
 * A passage without its arithmetic.
 * @param {Api.Entry[]} passage
 */
export function passageLine(passage) {
  const [opening] = passage;
  const card = cardOf(opening);
  const tags = [...marksOf(opening), ...(passage.some(({ typed }) => typed) ? ["real dice"] : [])];
  return [
    outcomeMark(passage),
    h("span.story", card ? cardLine(opening, card) : storyOfPassage(passage)),
    tags.map((text) => [" ", tag(text)]),
  ];
}

/**
 * Each of a passage's entries that has dice or arithmetic, with them.
 * @param {Api.Entry[]} passage
 */
export function workings(passage) {
  return passage
    .filter((entry) => entry.story && !cardOf(entry))
    .map((entry) => h("p.worked", diceOf(entry), h("small", entry.text)));
}

/**
 * @param {App} app
 * @param {Api.Entry[]} passage
 */
function foldingPassage(app, passage) {
  const [opening] = passage;
  const card = cardOf(opening);
  const worked = workings(passage);
  return [
    worked.length
      ? h("details.grow", h("summary", passageLine(passage)), worked)
      : h("p.grow", passageLine(passage)),
    card && !opening.undone && button("See the card", () => openCard(app, card)),
  ];
}

/**
 * A card may be pages long, so the log holds only its first words.
 * @param {Api.Entry} entry
 * @param {Api.Card} card
 */
function cardLine({ fact }, card) {
  const shown = fact?.type === "card_shown" ? fact : null;
  const readers = shown?.private && (shown.to_names?.join(", ") || "you");
  return [readers && h("b", `For ${readers}: `), h("bdi", cardTitle(card))];
}

/**
 * A tick or a cross for a lone roll. In an attack, one side's success is the other's failure.
 * @param {Api.Entry[]} passage
 */
function outcomeMark(passage) {
  const roll = passage.filter((entry) => entry.verdict).at(-1);
  if (!roll || (roll.fact?.type === "rolled" && roll.fact.against)) return null;
  const { style, mark } = lookOf(roll);
  return h("b", { class: style, "aria-hidden": true }, `${mark} `);
}

/** @param {App} app */
export async function showLuck(app) {
  const luck = /** @type {Api.Luck | null} */ (await app.attempt(() => app.client.get("luck")));
  if (!luck) return;
  app.page.open("Are the dice rigged?", () => [
    figuresTable(
      ["Who", "Rolls", "Expected", "Got"],
      luck.rows.map((row) => [
        [h("bdi", row.name), row.real_dice && " (real dice)", h("small", row.verdict)],
        row.rolls,
        row.expected.toFixed(1),
        h("b", row.successes),
      ]),
    ),
    h(
      "p.quiet",
      "Expected successes add up the exact chance of each roll. Foes’ rolls and secret ones are left out.",
    ),
  ]);
}
