// What was understood of an adventure. A tap on any part offers what else it could be.

/** @import { LineRead } from "../../ui/choices.js" */
import { h } from "../../core/dom.js";
import { lineToTap } from "../../ui/choices.js";
import { countAlike } from "../../ui/sheet-text.js";
import { boldName, folded } from "../../ui/widgets.js";

/**
 * @param {Api.ShownAdventure} adventure
 * @param {string} text What was read. It is empty for a file that is not in the box.
 * @param {(text: string) => void} onFix
 */
export function outline({ title, encounters, parts }, text, onFix) {
  const [opening, ...rest] = byEncounter(parts, encounters.length);
  /** @type {(summary: string, own: LineRead[]) => import("../../core/dom.js").Child} */
  const tappable = (summary, own) =>
    text &&
    own.length > 0 &&
    folded(
      summary,
      own.map((part) => lineToTap(text, part, onFix)),
    );
  return h(
    "div.preview",
    { key: "outline" },
    h("p", boldName(title || "Untitled"), `. Encounters: ${encounters.length}`),
    tappable("Before the first encounter", opening),
    encounters.map((encounter, index) =>
      h(
        "div.understood",
        { key: encounter.name },
        h("p", boldName(encounter.name)),
        contentsOf(encounter),
        tappable("Change what a part is", rest[index] ?? []),
      ),
    ),
  );
}

/**
 * The parts before any encounter, and then those of each. One with no heading has them all.
 * @param {LineRead[]} parts
 * @param {number} count
 */
function byEncounter(parts, count) {
  /** @type {LineRead[][]} */
  const groups = [[]];
  for (const part of parts) {
    if (part.kind === "encounter") groups.push([]);
    groups[groups.length - 1].push(part);
  }
  return groups.length > count ? groups : [[], ...groups];
}

/**
 * Cards and rows are given whole, since they are what players will get.
 * @param {Api.ShownEncounter} encounter
 */
function contentsOf({ cards, foes, kept, allies, bystanders, tables, things, notes }) {
  const line = (/** @type {string} */ label, /** @type {string} */ text) =>
    text && h("p", h("small", `${label}: `), h("bdi", text));
  return [
    cards.map((text) => line("Card for players", text)),
    line("Foes", counted(foes.filter((name) => !kept.includes(name)))),
    line("Kept foes", counted(kept)),
    line("Allies", counted(allies)),
    line("Bystanders", counted(bystanders)),
    line("Things", things.join(", ")),
    tables
      .filter(({ in_notes }) => !in_notes)
      .map(({ name, rows }) =>
        folded(
          `Table: ${name} (d${rows.length})`,
          [...new Set(rows)].map((row) => h("p", { dir: "auto" }, row)),
        ),
      ),
    notes && h("p.quiet", "And notes for you alone."),
  ];
}

/** @param {string[]} names */
function counted(names) {
  const groups = countAlike(names.map((name) => ({ name })));
  return groups.map(({ name, count }) => (count > 1 ? `${name} × ${count}` : name)).join(", ");
}
