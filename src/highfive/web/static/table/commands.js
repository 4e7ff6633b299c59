// Something that can be done, as a menu lists it and a search finds it.

import { h } from "../core/dom.js";

/**
 * @typedef {object} Command It has `run` or `href`.
 * @property {string} label
 * @property {string} [words] Others by which someone might look for it.
 * @property {() => unknown} [run]
 * @property {string} [href]
 * @property {boolean} [inThisTab] Whether `href` takes this page's place.
 */

/**
 * Those in which each word of a query begins a word. Matches of the label alone come first.
 * @param {Command[]} commands
 * @param {string} query
 */
export function matching(commands, query) {
  const sought = wordsOf(query);
  /** @param {string} text */
  const matches = (text) =>
    sought.every((start) => wordsOf(text).some((word) => word.startsWith(start)));
  if (!sought.length) return [];
  const byLabel = commands.filter(({ label }) => matches(label));
  const byWords = commands.filter(({ label, words = "" }) => matches(`${label} ${words}`));
  return [...new Set([...byLabel, ...byWords])];
}

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * @param {Command} command
 * @param {{style?: string, before?: () => void}} [options] `before` closes the menu that it is in.
 */
export function commandButton({ label, run, href, inThisTab }, { style, before } = {}) {
  if (href) {
    return h("a.button", { key: label, href, class: style, target: !inThisTab && "_blank" }, label);
  }
  function onclick() {
    before?.();
    return run?.();
  }
  return h("button", { key: label, class: style, onclick }, label);
}
