// Drawing a die.

import { h } from "../core/dom.js";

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
 * @typedef {object} Die One that has landed.
 * @property {number[]} counts What each of its faces counts as.
 * @property {number} face
 */

/**
 * Pips if it has six faces, and otherwise a number.
 * @param {Die} die
 */
export function faceOf({ counts, face }) {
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
 * A face with what it counts as written over it, if that is another number.
 * @param {Die} die
 */
export function countedFace(die) {
  const count = die.counts[die.face - 1];
  const isRecounted = count !== die.face;
  return h(
    "span.counted",
    { class: isRecounted && "recounted" },
    faceOf(die),
    isRecounted && h("b", { "aria-hidden": true }, `${count}`),
  );
}
