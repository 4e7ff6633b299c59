// What was understood of a sheet: its characters, and each notice beside its line.

/** @import { Child } from "../core/dom.js" */
/** @import { Alternative, LineRead } from "./choices.js" */
import { h } from "../core/dom.js";
import { choiceButtons, lineToTap } from "./choices.js";
import { countAlike, lineOf, withLine } from "./sheet-text.js";
import { boldName, button } from "./widgets.js";

/**
 * @typedef {{line?: number | null, text: string, fix?: string | null, choices?: Alternative[]}} Notice
 */

/**
 * @typedef {object} Character
 * @property {string} name
 * @property {{name: string, target: number}[]} traits
 * @property {number} health
 * @property {number} weapon
 * @property {number} armor
 * @property {number} karma
 * @property {number} xp
 * @property {Record<string, string>} uses
 * @property {Record<string, number>} fight
 */

/**
 * @typedef {object} Reading
 * @property {string} text What was read. Empty for a file.
 * @property {Character[]} characters
 * @property {Notice[]} notices
 * @property {LineRead[]} [lines] What each line was taken for.
 * @property {Notice} [refusal] Why it cannot be read at all.
 */

const ROLES = { attack: "Attack", defense: "Dodge", initiative: "Initiative" };

/**
 * @param {Reading} reading
 * @param {(target: number) => string} rating What the rules call a target.
 * @param {(text: string) => void} onFix Gets the whole text, with a fix applied.
 */
export function preview(reading, rating, onFix) {
  const { text, characters, notices, lines = [], refusal } = reading;
  return h(
    "div.preview",
    { key: "preview", role: "status" },
    refusal && noticeBox("alert", refusal, text, onFix),
    notices.map((notice) => noticeBox("warning", notice, text, onFix)),
    countAlike(characters).map(({ name, count, character }) =>
      h(
        "div.understood",
        h("p", boldName(name), count > 1 && ` × ${count}`),
        details(character, rating),
      ),
    ),
    lines.length > 0 &&
      h(
        "details.lines-read",
        { key: "lines" },
        h("summary", "Correct a line"),
        lines.map((line) => lineToTap(text, line, onFix)),
      ),
  );
}

/**
 * @param {"alert" | "warning"} style
 * @param {Notice} notice
 * @param {string} text
 * @param {(text: string) => void} onFix
 */
function noticeBox(style, { line, text: message, fix, choices = [] }, text, onFix) {
  if (!line) return h("div", { class: style }, message);
  const written = lineOf(text, line);
  return h(
    "div",
    { class: style },
    // A refusal quotes its line itself.
    !message.startsWith(`Line ${line}`) &&
      h("p", h("b", `Line ${line} `), written && h("code", { dir: "auto" }, written)),
    h("p", message),
    written && choices.length > 0 && choiceButtons(text, line, choices, onFix),
    fix &&
      written &&
      !choices.length &&
      button(`Change it to: ${fix}`, () => onFix(withLine(text, line, fix))),
  );
}

/**
 * @param {Character} character
 * @param {(target: number) => string} rating
 * @returns {Child}
 */
function details({ traits, fight, uses, health, weapon, armor, karma, xp }, rating) {
  const listed = traits.map(({ name, target }) => `${name} ${rating(target)}`);
  const fighting = Object.entries(ROLES).map(([role, label]) => {
    const rated = `${label} ${rating(fight[role])}`;
    return uses[role] ? `${rated} (${uses[role]})` : rated;
  });
  const numbers = [`Health ${health}`, `Weapon ${weapon}`, `Armor ${armor}`];
  if (karma) numbers.push(`Karma ${karma}`);
  if (xp) numbers.push(`XP ${xp}`);
  return [
    h("p", listed.join(", ") || "No traits"),
    h("p.quiet", `In a fight: ${fighting.join(", ")}. ${numbers.join(", ")}.`),
  ];
}
