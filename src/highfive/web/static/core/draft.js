// A sheet while it is being edited, and how it catches up with changes that were made meanwhile.

import { isNumber, isText } from "./storage.js";

/**
 * @typedef {object} Row A trait in the form.
 * @property {string} key Stays the same however the row is changed.
 * @property {string} name
 * @property {number} target
 * @property {string} description
 * @property {boolean} marked
 */

/**
 * What the form holds. A role holds the key of a row, NO_TRAIT or UNCHOSEN.
 * @typedef {Record<TextField, string> & {rows: Row[]}} Draft
 * @typedef {"attack" | "defense" | "initiative"} Role
 * @typedef {Role | "name" | "concept" | "notes" | "health" | "weapon" | "armor"} TextField
 */

/** @type {Role[]} */
export const ROLES = ["attack", "defense", "initiative"];
/** @type {TextField[]} */
const TEXT_FIELDS = [...ROLES, "name", "concept", "notes", "health", "weapon", "armor"];
export const NO_TRAIT = "none";
const UNCHOSEN = "";

/**
 * @param {string} key
 * @param {Api.Trait} trait
 * @returns {Row}
 */
export function rowOf(key, { name, target, description = "", marked = false }) {
  return { key, name, target, description, marked };
}

/**
 * A new hero, with what the rulebook says that one starts with.
 * @param {Api.Rulebook} book
 * @returns {Draft}
 */
export function blankDraft(book) {
  const rows = book.starting.map(([name, target], index) =>
    rowOf(`start ${index}`, { name, target }),
  );
  const roles = { attack: UNCHOSEN, defense: UNCHOSEN, initiative: UNCHOSEN };
  const gear = { weapon: `${book.starting_gear.weapon}`, armor: `${book.starting_gear.armor}` };
  return { name: "", concept: "", notes: "", health: "", rows, ...gear, ...roles };
}

/**
 * @param {Api.Sheet} sheet
 * @returns {Draft}
 */
export function draftOf({ character, fights_with }) {
  const keyOf = (/** @type {string | null} */ name) => (name ? `trait ${name}` : NO_TRAIT);
  return {
    name: character.name,
    concept: character.concept ?? "",
    notes: (character.notes ?? []).join("\n"),
    health: String(character.health ?? ""),
    weapon: String(character.weapon ?? 0),
    armor: String(character.armor ?? 0),
    rows: (character.traits ?? []).map((trait) => rowOf(keyOf(trait.name), trait)),
    attack: keyOf(fights_with.attack),
    defense: keyOf(fights_with.defense),
    initiative: keyOf(fights_with.initiative),
  };
}

/** @param {Draft} draft */
export function namedRows(draft) {
  return draft.rows.filter((row) => row.name.trim());
}

/**
 * What to ask the server, which knows the traits that a sheet fights with.
 * @param {Draft} draft
 * @returns {Api.FightTraitsRequest}
 */
export function fightTraitsRequest(draft) {
  const rows = namedRows(draft);
  /** @type {Record<string, string>} */
  const uses = {};
  for (const role of ROLES) {
    const chosen = rows.find((row) => row.key === draft[role]);
    if (chosen) uses[role] = chosen.name.trim();
  }
  return {
    sheet: {
      name: "",
      traits: rows.map(({ name, target }) => ({ name: name.trim(), target })),
      uses,
    },
    unchosen: ROLES.filter((role) => draft[role] === UNCHOSEN),
  };
}

/**
 * @param {Draft} draft
 * @param {Api.FightTraits["uses"]} uses
 * @returns {Api.Character}
 */
export function characterOf(draft, uses) {
  return {
    name: draft.name,
    concept: draft.concept,
    notes: draft.notes.split("\n").filter((line) => line.trim()),
    health: draft.health ? Number(draft.health) : null,
    weapon: Number(draft.weapon),
    armor: Number(draft.armor),
    traits: namedRows(draft).map(({ name, target, description, marked }) => ({
      name: name.trim(),
      target,
      description,
      marked,
    })),
    uses,
  };
}

/**
 * The changes from `base` to `mine`, made again on `newer`. Where both changed a rating or health,
 * the newer one stands, since it may have been paid for.
 * @param {Draft} base
 * @param {Draft} mine
 * @param {Draft} newer
 * @returns {Draft}
 */
export function rebased(base, mine, newer) {
  const draft = { ...newer };
  for (const name of TEXT_FIELDS) {
    if (mine[name] !== base[name]) draft[name] = mine[name];
  }
  if (newer.health !== base.health) draft.health = newer.health;
  const find = (/** @type {Draft} */ { rows }, /** @type {Row} */ { key }) =>
    rows.find((row) => row.key === key);
  const kept = mine.rows.flatMap((row) => rebasedRow(find(base, row), row, find(newer, row)));
  draft.rows = [...kept, ...newer.rows.filter((row) => !find(mine, row))];
  return draft;
}

/**
 * @param {Row | undefined} base
 * @param {Row} mine
 * @param {Row | undefined} newer
 * @returns {Row[]} Empty if the newer sheet has dropped a row that was left alone here.
 */
function rebasedRow(base, mine, newer) {
  if (!base) return [mine];
  if (!newer) return JSON.stringify(base) === JSON.stringify(mine) ? [] : [mine];
  const row = { ...newer };
  if (mine.name !== base.name) row.name = mine.name;
  if (mine.description !== base.description) row.description = mine.description;
  if (newer.target === base.target) row.target = mine.target;
  return [row];
}

/**
 * @param {unknown} value
 * @returns {value is Draft}
 */
export function isDraft(value) {
  const draft = Object(value);
  return (
    TEXT_FIELDS.every((name) => isText(draft[name])) &&
    Array.isArray(draft.rows) &&
    draft.rows.every(isRow)
  );
}

/** @param {unknown} value */
function isRow(value) {
  const { key, name, description, target } = Object(value);
  return [key, name, description].every(isText) && isNumber(target);
}
