// The log's rolls as throws: which ones a seat watches, and what a screen reader hears of them.

/** @import { Throw, Tone } from "../dice/throw.js" */
/** @import { App } from "./app.js" */
import { idsOf } from "../core/cast.js";
import { passagesOf, storyOf } from "../core/log.js";
import { playOver } from "../dice/throw.js";

/**
 * Whether this seat knows the dice of an entry's task roll or damage.
 * @param {Api.Entry} entry
 */
export function hasDice({ kind, roll, fact, undone }) {
  if (undone) return false;
  return kind === "roll" ? Boolean(roll) : fact?.type === "damage_dealt" && Boolean(fact.face);
}

/**
 * Of the latest action in which a seat's characters threw dice, their first roll and its damage.
 * @param {Api.Entry[]} entries
 * @param {Api.View} view
 */
export function ownThrows(entries, { me }) {
  const own = idsOf(me.characters ?? []);
  const isOwn = (/** @type {Api.Entry} */ entry) => hasDice(entry) && own.includes(entry.who ?? "");
  const action = entries.filter(isOwn).at(-1)?.first;
  const passages = passagesOf(entries.filter(({ first }) => first === action));
  return passages.find((passage) => passage.some(isOwn))?.filter(isOwn) ?? [];
}

/**
 * The one roll that the GM has just made, with its damage. Nobody waits to watch a whole side's.
 * @param {Api.Entry[]} entries
 * @param {Api.View} view
 */
export function gmsThrows(entries, { me }) {
  const action = entries.find(({ seq }) => seq === me.acted)?.first;
  const passages = passagesOf(entries.filter(({ first }) => first === action));
  const thrown = passages.filter((passage) => passage.some(hasDice));
  if (thrown.length !== 1) return [];
  const dice = thrown[0].filter(hasDice);
  return dice.filter(({ who }) => who === dice[0].who);
}

/**
 * @param {App} app
 * @param {Api.Entry[]} entries Each has dice.
 * @returns {Promise<boolean>} Whether they were watched to the end.
 */
export function watch({ page, table }, entries) {
  page.showArrived();
  const throws = entries.flatMap((entry) => throwIn(entry, table.book) ?? []);
  return playOver(page.overlay, throws);
}

/**
 * @param {Api.Entry} entry
 * @param {Api.Rulebook} book
 * @returns {Throw | null}
 */
function throwIn({ fact, roll, told, name, label, verdict = "" }, book) {
  if (fact?.type === "damage_dealt" && fact.face) {
    return {
      purpose: `${name}, damage to ${fact.against.name}`,
      aim: "",
      dice: [{ counts: book.throws.damage.dice[0], face: fact.face }],
      sign: "",
      value: null,
      comparison: "plus weapon, less armor",
      flourish: fact.out ? "Out!" : "",
      verdict: `${fact.damage} damage`,
      tone: "damage",
    };
  }
  if (fact?.type !== "rolled" || !roll || !told) return null;
  const cause = fact.step === "dodge" && fact.against ? `${fact.against.name} hits! ` : "";
  return {
    purpose: cause + [name, label].filter(Boolean).join(", "),
    aim: told.working,
    dice: diceIn({ roll, told }),
    dropped: droppedIn({ roll, told }),
    sign: told.sign ?? "",
    value: roll.value,
    comparison: told.comparison ?? "",
    flourish: told.by_doubles ? "Doubles!" : "",
    verdict,
    tone: /** @type {Tone} */ (fact.verdict),
  };
}

/**
 * The pair that counts in an entry's task roll, as they were under the rules at the time.
 * @param {Pick<Api.Entry, "roll" | "told">} entry
 */
export function diceIn({ roll, told }) {
  const counts = told?.counts;
  if (!roll || !counts) return [];
  const [first, second] = roll.dice;
  return [
    { counts, face: first },
    { counts: told.second_counts ?? counts, face: second },
  ];
}

/** @param {Pick<Api.Entry, "roll" | "told">} entry */
export function droppedIn({ roll, told }) {
  const counts = told?.counts;
  return counts ? (roll?.dropped ?? []).map((face) => ({ counts, face })) : [];
}

/**
 * All that its throw shows, in a sentence or two.
 * @param {Api.Entry} entry It has dice.
 */
export function spokenThrow(entry) {
  const { roll, told, fact } = entry;
  if (fact?.type === "damage_dealt") return `The damage die shows ${fact.face}. ${storyOf(entry)}`;
  const dice = [...(roll?.dice ?? []), ...(roll?.dropped ?? [])].join(" and ");
  return `The dice show ${dice}. ${told?.arithmetic}: ${told?.reason}. ${storyOf(entry)}`;
}
