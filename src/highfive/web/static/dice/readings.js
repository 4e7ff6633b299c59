// Looking a throw up in what publishing/roller.py wrote into the page.

/** @import { Throw, Tone } from "./throw.js" */

const FIRST_LETTER = "(".charCodeAt(0);

/**
 * @typedef {object} Rating
 * @property {string} label
 * @property {string} aim What it needs, and how likely that is.
 * @property {number} target
 * @property {number} order Its place in `orders`.
 * @property {string} readings For each pair of that order, a letter for a place in `readings`.
 *
 * @typedef {object} Rolls Its words have blanks for numbers, such as `{value}`.
 * @property {string} noun What a rating is called.
 * @property {number[][]} dice What each face of each die counts as.
 * @property {string} sign
 * @property {Record<Tone, string>} verdicts
 * @property {[first: number, second: number, value: number, sum: number][]} pairs
 * @property {string[]} sums
 * @property {string[]} orders Letters for places in `pairs`. The first within a throw counts.
 * @property {[tone: Tone, comparison: string, byDoubles: boolean, reason: string][]} readings
 * @property {Rating[]} ratings
 * @property {number} usual The index of the rating to start at.
 */

/**
 * @param {Rolls} rolls
 * @param {Rating} rating
 * @param {number[]} faces One for each die.
 * @returns {{thrown: Throw, why: string}}
 */
export function readThrow(rolls, rating, faces) {
  const pairs = placesIn(rolls.orders[rating.order]).map((place) => rolls.pairs[place]);
  const place = pairs.findIndex(([first, second]) => othersIn(faces, first, second));
  const [first, second, value, sum] = pairs[place];
  const [tone, comparison, byDoubles, reason] = rolls.readings[placesIn(rating.readings)[place]];
  const [one, other] = rolls.dice;
  /** @type {Record<string, number>} */
  const numbers = {
    first: one[first - 1],
    second: other[second - 1],
    value,
    target: rating.target,
  };
  const filled = (/** @type {string} */ text) =>
    text.replace(/\{(\w+)\}/g, (_, name) => `${numbers[name]}`);
  const thrown = {
    purpose: rating.label,
    aim: rating.aim,
    dice: [
      { counts: one, face: first },
      { counts: other, face: second },
    ],
    dropped: othersIn(faces, first, second)?.map((face) => ({ counts: one, face })),
    sign: rolls.sign,
    value,
    comparison: filled(comparison),
    flourish: byDoubles ? "Doubles!" : "",
    verdict: rolls.verdicts[tone],
    tone,
  };
  return { thrown, why: filled(`${rolls.sums[sum]}: ${reason}. `) };
}

/**
 * What is left of some faces without a pair, or null if it is not among them. Only two dice have
 * an order.
 * @param {number[]} faces
 * @param {number} first
 * @param {number} second
 */
function othersIn(faces, first, second) {
  if (faces.length === 2) return faces[0] === first && faces[1] === second ? [] : null;
  const others = [...faces];
  for (const face of [first, second]) {
    if (!others.includes(face)) return null;
    others.splice(others.indexOf(face), 1);
  }
  return others;
}

/** @param {string} letters */
function placesIn(letters) {
  return [...letters].map((letter) => letter.charCodeAt(0) - FIRST_LETTER);
}
