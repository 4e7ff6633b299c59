// Dice on the page: faces, results, modifiers, and tapping in real dice.

import { h } from "./dom.js";
import { recall, remember } from "./storage.js";
import { act, redraw, table } from "./table.js";
import { dialog, tag } from "./widgets.js";

const PIPS = [
  [],
  [[16, 16]],
  [[23, 9], [9, 23]],
  [[23, 9], [16, 16], [9, 23]],
  [[9, 9], [23, 9], [9, 23], [23, 23]],
  [[9, 9], [23, 9], [16, 16], [9, 23], [23, 23]],
  [[9, 8.5], [23, 8.5], [9, 16], [23, 16], [9, 23.5], [23, 23.5]],
];

/** The modifiers for the next roll, in rungs. */
export const next = { steps: 0 };

const usesRealDice = () => recall("real-dice") ?? table.view.real_dice;

/** The server's answer for a rating after some modifiers. Past its span, the ladder has ended. */
export function aim(rating, steps = 0) {
  const aims = table.book.aims[rating];
  const reach = (Object.keys(aims).length - 1) / 2;
  return aims[Math.max(-reach, Math.min(steps, reach))];
}

export function die(face) {
  const zero = table.book.counts[face] === 0;
  return h("svg.die", { viewBox: "0 0 32 32", role: "img", "aria-label": face, class: zero && "zero" },
    h("rect", { x: 1, y: 1, width: 30, height: 30, rx: 6 }),
    h("path", { d: PIPS[face].map(([x, y]) => `M${x} ${y}h0`).join("") }));
}

export const verdict = ({ success, verdict }) => `${success ? "✓" : "✗"}\u00a0${verdict}`;

export function result(entry) {
  const { roll, told } = entry;
  const style = `${entry.success ? "good" : "bad"} ${entry.seq > table.arrived ? "fresh" : ""}`;
  return h("div.result", { key: `result ${entry.seq}`, class: style },
    h("div.dice", roll.dice.map((face) => h("figure", die(face), h("figcaption", `= ${table.book.counts[face]}`)))),
    h("div.grow",
      h("p.verdict", verdict(entry)),
      h("p", h("b", told.arithmetic), `: ${told.reason}`),
      h("p", table.view.me.gm && `${entry.name}, `, entry.label && `${entry.label}: `, `${told.working}, ${told.percent} `,
        entry.typed && tag("real dice"), entry.secret && tag("secret"))));
}

/** Minus, plus and their sum. `state.steps` holds the sum. */
export function stepper(state, ...extras) {
  const { modifiers, most_steps } = table.book;
  const step = (by) => h("button", {
    disabled: Math.abs(state.steps + by) > most_steps,
    onclick() {
      state.steps += by;
      redraw();
    },
  }, modifiers[by]);
  const sum = state.steps ? `${modifiers[state.steps]} on this roll` : h("span.quiet", "No modifier");
  return h("div.modifiers", { key: "modifiers" }, step(-1), h("output", sum), step(1), extras);
}

export function modifierBar() {
  const onclick = () => {
    // Agreeing with the table is not remembered, so the GM's next change still applies.
    remember("real-dice", usesRealDice() === table.view.real_dice ? !usesRealDice() : undefined);
    redraw();
  };
  return stepper(next, h("button", { onclick, "aria-pressed": usesRealDice() }, "Real dice"));
}

/** The faces that someone taps in, or null if they think better of it. */
function askFaces(count) {
  const faces = Array(count).fill(0);
  return new Promise((resolve) => dialog(
    count === 1 ? "What does the die show?" : "What do the dice show?",
    ({ close }) => faces.map((chosen, index) => h("fieldset",
      h("legend", count === 1 ? "The die" : ["First die", "Second die"][index]),
      h("div.faces", [1, 2, 3, 4, 5, 6].map((face) => h("button", {
        "aria-pressed": face === chosen,
        onclick() {
          faces[index] = face;
          if (faces.every(Boolean)) close();
          else redraw();
        },
      }, die(face)))))),
    () => resolve(faces.every(Boolean) ? faces : null),
  ));
}

/** Send an action that rolls, with the modifiers and any real dice. The modifiers then clear. */
export async function roll(type, fields, { count = 2, modified = true } = {}) {
  const dice = usesRealDice() ? await askFaces(count) : undefined;
  if (dice === null) return null;
  const reply = await act(type, { ...fields, dice, steps: modified ? next.steps : undefined });
  if (reply && modified) next.steps = 0;
  redraw();
  return reply;
}
