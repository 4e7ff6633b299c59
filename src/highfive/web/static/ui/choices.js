// Saying what a line means with a tap, which rewrites it in the text.

import { h } from "../core/dom.js";
import { lineOf, withLine } from "./sheet-text.js";
import { button } from "./widgets.js";

/**
 * @typedef {{kind: string, label: string, fix: string}} Alternative
 * @typedef {{line: number, kind: string, choices: Alternative[]}} LineRead
 */

/** This says what the tag beside it does. */
const MARKER = / ?<!-- as [a-z ]+ -->/;

/**
 * @param {string} text The whole of what was read.
 * @param {number} line
 * @param {Alternative[]} choices
 * @param {(text: string) => void} onFix Gets the whole text, with the choice made.
 */
export function choiceButtons(text, line, choices, onFix) {
  return h(
    "div.row.choices",
    choices.map(({ label, fix }) => button(label, () => onFix(withLine(text, line, fix)))),
  );
}

/**
 * A line with what it was taken for. A tap unfolds what else it could be.
 * @param {string} text
 * @param {LineRead} read
 * @param {(text: string) => void} onFix
 * @param {import("../core/dom.js").Child} [shown] Left out, the line as it was typed.
 */
export function lineToTap(text, { line, kind, choices }, onFix, shown) {
  const typed = lineOf(text, line);
  return h(
    "details.line-read",
    { key: `${line} ${kind} ${typed}` },
    h("summary", h("span.tag", kind), " ", h("bdi", shown ?? typed.replace(MARKER, ""))),
    choiceButtons(text, line, choices, onFix),
  );
}
