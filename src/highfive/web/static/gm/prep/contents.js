// What an encounter holds, ready to use: its cast, cards, notes and random tables.

/** @import { Child } from "../../core/dom.js" */
/** @import { App } from "../../table/app.js" */
import { h } from "../../core/dom.js";
import { isText } from "../../core/storage.js";
import { cardTitle, cardView, seenBy } from "../../table/cards.js";
import { openGive } from "../../table/giving.js";
import { markdown } from "../../table/markdown.js";
import { thingFace } from "../../table/things.js";
import { checkbox, controlOf } from "../../ui/forms.js";
import { button, buttonRow, folded, pinned, tag } from "../../ui/widgets.js";
import { openShowToSome } from "../cards.js";

/** An encounter's sides, under their names in the API. */
export const SIDES = /** @type {const} */ ([
  ["foes", "Foes"],
  ["kept", "Kept foes"],
  ["allies", "Allies"],
  ["bystanders", "Bystanders"],
]);

/** @param {Api.AdventureView} adventure */
export function titleOf({ title }) {
  return title || "Untitled";
}

/** @param {Api.EncounterView} encounter */
export function castLines(encounter) {
  return SIDES.map(([side, label]) => {
    const { text } = encounter[side];
    return text && h("p.cast-lines", { key: side }, h("b", `${label}\n`), text);
  });
}

/**
 * @param {App} app
 * @param {string} summary
 * @param {string} notes In Markdown.
 */
export function notesFold(app, summary, notes) {
  return notes && folded(summary, markdown(notes, app.followName));
}

/**
 * A card, with the buttons that show it.
 * @param {App} app
 * @param {Api.PreparedCard} card
 * @param {{whole: boolean, due?: boolean}} how Unless it is `whole`, it is folded to a few words.
 * @param {Child} [moreButtons]
 */
export function cardRow(app, card, { whole, due }, moreButtons) {
  const { view, screen } = app.table;
  const show = () => app.act({ type: "show_card", card: card.id });
  const label = card.shown ? "Show again" : "Show to everyone";
  const isOnShow = card.id === view.card?.id;
  const toSome =
    !isOnShow &&
    screen.seats.length > 0 &&
    button("Show to some", () => openShowToSome(app, card.id));
  const isAside = !whole && (card.shown || Boolean(view.fight));
  return h(
    "div.stack.prepared-card",
    { key: card.id },
    whole ? cardView(app, card) : folded(cardTitle(card), cardView(app, card), isAside && toSome),
    card.seen_by.length > 0 && seenBy(app, card.seen_by),
    buttonRow(
      isOnShow
        ? button("Put it away", () => app.act({ type: "clear_card" }))
        : button(label, show, due ? "primary" : ""),
      !isAside && toSome,
      moreButtons,
    ),
  );
}

/**
 * An encounter's notes, in which each list can be rolled on.
 * @param {App} app
 * @param {Api.EncounterView} encounter
 */
export function notesView(app, { id, notes, lists }) {
  const lines = notes.split("\n");
  const ends = [0, ...lists.map(({ after }) => after)];
  return ends.map((start, index) => {
    const text = lines.slice(start, ends[index + 1]).join("\n");
    const list = lists.at(index);
    return [
      text.trim() && markdown(text, app.followName),
      list &&
        h("button.link.roll-on", { onclick: () => openTable(app, id, list) }, "Roll on this list"),
    ];
  });
}

/**
 * An encounter's loot, each thing of which a tap offers to give. Null if it has none.
 * @param {App} app
 * @param {Api.EncounterView} encounter
 */
export function lootButtons(app, { id: encounter, loot, given }) {
  if (!loot.length) return null;
  return h(
    "div.row.things",
    { key: "loot", role: "group", "aria-label": "Loot" },
    h("b", "Give"),
    loot.map((thing) =>
      h(
        "button",
        { key: thing.name, onclick: () => openGive(app, { loot: thing, encounter }) },
        thingFace(thing),
        given.includes(thing.name) && tag("given"),
      ),
    ),
  );
}

/**
 * @param {App} app
 * @param {Api.EncounterView} encounter
 * @param {(index: number) => Child} [moreButtons]
 */
export function tableRows(app, { id, tables }, moreButtons) {
  return tables.map(({ name, rows = [] }, index) =>
    h(
      "div.row.random-table",
      { key: `table ${index} ${name}`, role: "group", "aria-label": name },
      button(`Roll on ${name}`, () => openTable(app, id, { name, rows }), "names"),
      moreButtons?.(index),
    ),
  );
}

/**
 * @param {App} app
 * @param {string} encounter Its id.
 * @param {{name: string, rows: string[], secret?: boolean}} table
 */
function openTable(app, encounter, table) {
  app.page.open(`Roll on ${table.name}`, () => [
    !table.secret && h("p.quiet", "An open roll gives players that name, and one of these:"),
    resultsOf(table.rows),
    noRepeatsBox(app, encounter, table.name),
    pinned(rollButtons(app, encounter, table)),
  ]);
}

/**
 * @param {App} app
 * @param {string} encounter Its id.
 * @param {string} table
 */
function noRepeatsBox({ memory }, encounter, table) {
  const key = noRepeatsKey(encounter, table);
  const onchange = (/** @type {Event} */ event) =>
    controlOf(event).checked ? memory.remember(key, "yes") : memory.forget(key);
  return checkbox("once", "No repeats", { checked: Boolean(memory.recall(key, isText)), onchange });
}

/**
 * @param {string} encounter Its id.
 * @param {string} table
 */
function noRepeatsKey(encounter, table) {
  return `no repeats ${encounter} ${table}`;
}

/** @param {string[]} rows As players would get them, before any dice in them are thrown. */
function resultsOf(rows) {
  return h(
    "ol",
    rows.map((text) => h("li", { dir: "auto" }, text)),
  );
}

/**
 * @param {App} app
 * @param {string} encounter Its id.
 * @param {{name: string, secret?: boolean}} table
 */
function rollButtons(app, encounter, { name, secret: onlyInSecret }) {
  const roll = (/** @type {boolean} */ secret) =>
    app.act({
      type: "roll_table",
      encounter,
      table: name,
      secret,
      no_repeats: Boolean(app.memory.recall(noRepeatsKey(encounter, name), isText)),
    });
  const thrown = lastThrow(app, name);
  return [
    thrown && h("p.warning", thrown.text),
    buttonRow(
      !onlyInSecret && button("Roll openly", () => roll(false)),
      button("Roll in secret", () => roll(true)),
    ),
  ];
}

/**
 * The throw on a table, if that is the last thing that the GM did.
 * @param {App} app
 * @param {string} name
 */
function lastThrow({ table }, name) {
  const entry = table.view.log.find((each) => each.seq === table.view.me.acted);
  const isOnIt = entry?.fact?.type === "dice_thrown" && entry.fact.label === name;
  return isOnIt && !entry.undone ? entry : null;
}
