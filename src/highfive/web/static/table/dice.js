// Dice on the page: faces, results, and tapping in real dice.

/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { seqOf } from "../core/log.js";
import { tag } from "../ui/widgets.js";

const ORDINALS = ["First", "Second"];

/** The pips on each face of a six-sided die, as dots along a path. */
const PIPS = [
  "M16 16h0",
  "M23 9h0M9 23h0",
  "M23 9h0M16 16h0M9 23h0",
  "M9 9h0M23 9h0M9 23h0M23 23h0",
  "M9 9h0M23 9h0M16 16h0M9 23h0M23 23h0",
  "M9 8.5h0M23 8.5h0M9 16h0M23 16h0M9 23.5h0M23 23.5h0",
];

/**
 * One face of a die: pips if it has six, and otherwise a number.
 * @param {number[]} counts What each of the die's faces counts as.
 * @param {number} face
 */
function die(counts, face) {
  const style = counts[face - 1] === 0 && "zero";
  const mark =
    counts.length === PIPS.length
      ? h("path", { d: PIPS[face - 1] })
      : h("text", { x: 16, y: 22 }, String(face));
  return h(
    "svg.die",
    { viewBox: "0 0 32 32", role: "img", "aria-label": face, class: style },
    h("rect", { x: 1, y: 1, width: 30, height: 30, rx: 6 }),
    mark,
  );
}

/**
 * The dice of an entry's roll, as they were under the rules at the time.
 * @param {Api.Entry} entry
 */
export function diceOf({ roll, told }) {
  const counts = told?.counts;
  return (
    roll &&
    counts &&
    h(
      "span.dice",
      roll.dice.map((face) => die(counts, face)),
    )
  );
}

/** @param {{success?: boolean | null, verdict?: string | null}} roll */
export function verdict({ success, verdict: word }) {
  return h("b.verdict", { class: success ? "good" : "bad" }, `${success ? "✓" : "✗"}\u00a0${word}`);
}

/**
 * A roll in large type. Its verdict never appears without what it was for.
 * @param {App} app
 * @param {Api.Entry} entry
 */
export function result(app, entry) {
  const { roll, told } = entry;
  const counts = told?.counts;
  if (!roll || !told || !counts) return null;
  const { view, arrived } = app.table;
  const named = view.me.gm || (view.me.characters ?? []).length > 1;
  const label = [named && entry.name, entry.label].filter(Boolean).join(", ");
  const style = `${entry.success ? "good" : "bad"} ${seqOf(entry) > arrived ? "fresh" : ""}`;
  const dice = roll.dice.map((face) =>
    h("figure", die(counts, face), h("figcaption", `= ${counts[face - 1]}`)),
  );
  return h(
    "div.result",
    { key: `result ${entry.seq}`, class: style },
    h("div.dice", dice),
    h(
      "div.grow",
      h(
        "p",
        verdict(entry),
        " ",
        h("b", { dir: "auto" }, label),
        " ",
        entry.typed && tag("real dice"),
        entry.secret && tag("secret"),
      ),
      h(
        "p.working",
        h("b", told.arithmetic),
        `: ${told.reason} (${told.working}, ${told.percent})`,
      ),
    ),
  );
}

/** @param {App} app */
export function usesRealDice({ table }) {
  return Boolean(table.view.me.real_dice);
}

/** @param {App} app */
export function realDiceSwitch(app) {
  const onclick = () => app.act({ type: "set_dice", real_dice: !usesRealDice(app) });
  return h("button", { key: "real dice", onclick, "aria-pressed": usesRealDice(app) }, "Real dice");
}

/**
 * The fields that give an action the faces of real dice, or null if someone thinks better of it.
 * @param {App} app
 * @param {NonNullable<Api.Option["throws"]>} throws
 */
export async function askForThrows(app, throws) {
  /** @type {Record<string, number | number[]>} */
  const fields = {};
  for (const kind of throws) {
    const wanted = app.table.book.throws[kind];
    const faces = await askFaces(app, wanted);
    if (!faces) return null;
    fields[wanted.field] = wanted.listed ? faces : faces[0];
  }
  return fields;
}

/**
 * @param {App} app
 * @param {Api.ThrowWanted} wanted
 * @returns {Promise<number[] | null>}
 */
function askFaces(app, { dice, question }) {
  const legends = dice.length === 1 ? ["The die"] : dice.map((_, at) => `${ORDINALS[at]} die`);
  const faces = legends.map(() => 0);

  /**
   * @param {number} index
   * @param {() => void} close
   */
  function faceButtons(index, close) {
    const counts = dice[index];
    return counts.map((_, place) => {
      const face = place + 1;
      function onclick() {
        faces[index] = face;
        if (faces.every(Boolean)) close();
        else app.page.redraw();
      }
      return h("button", { "aria-pressed": face === faces[index], onclick }, die(counts, face));
    });
  }

  return new Promise((resolve) => {
    app.page.open(
      question,
      (close) =>
        legends.map((legend, index) =>
          h("fieldset", h("legend", legend), h("div.faces", faceButtons(index, close))),
        ),
      () => resolve(faces.every(Boolean) ? faces : null),
    );
  });
}
