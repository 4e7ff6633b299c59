// How a seat likes its dice: real ones, whose faces are tapped in, or ours with sound and vibration.

/** @import { Effect } from "../dice/effects.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { canVibrate, isOn, turn } from "../dice/effects.js";
import { faceOf } from "../dice/faces.js";
import { buttonRow } from "../ui/widgets.js";

const ORDINALS = ["First", "Second", "Third", "Fourth"];

/** @param {App} app */
export function usesRealDice({ table }) {
  return Boolean(table.view.me.real_dice);
}

/** @param {App} app */
export function diceButton(app) {
  const label = usesRealDice(app) ? "Real dice" : "Dice";
  return h("button", { key: "dice", onclick: () => openDiceChoices(app) }, label);
}

/** @param {App} app */
export function openDiceChoices(app) {
  app.page.open("Your dice", (close) => {
    const onclick = () => app.act({ type: "set_dice", real_dice: !usesRealDice(app) }, close);
    return [
      h("button", { onclick, "aria-pressed": usesRealDice(app) }, "Real dice"),
      h("p.quiet", "Throw your own, and tap in the faces."),
      buttonRow(
        effectSwitch(app, "sound", "Sound"),
        canVibrate() && effectSwitch(app, "vibration", "Vibration"),
      ),
    ];
  });
}

/**
 * @param {App} app
 * @param {Effect} effect
 * @param {string} label
 */
export function effectSwitch({ page }, effect, label) {
  function onclick() {
    turn(effect, !isOn(effect));
    page.redraw();
  }
  return h("button", { key: effect, onclick, "aria-pressed": isOn(effect) }, label);
}

/**
 * The fields that give an action the faces of real dice, or null if someone thinks better of it.
 * @param {App} app
 * @param {NonNullable<Api.Option["throws"]>} throws
 * @param {string} purpose Whose roll it is, and what for.
 */
export async function askForThrows(app, throws, purpose) {
  /** @type {Record<string, number | number[]>} */
  const fields = {};
  for (const kind of throws) {
    const wanted = app.table.book.throws[kind];
    const faces = await askFaces(app, wanted, purpose);
    if (!faces) return null;
    fields[wanted.field] = wanted.listed ? faces : faces[0];
  }
  return fields;
}

/**
 * @param {App} app
 * @param {Api.ThrowWanted} wanted
 * @param {string} purpose
 * @returns {Promise<number[] | null>}
 */
function askFaces(app, { dice, question }, purpose) {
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
      const props = { "aria-pressed": face === faces[index], onclick };
      return h("button", props, faceOf({ counts, face }));
    });
  }

  return new Promise((resolve) => {
    app.page.open(
      question,
      (close) => [
        h("p", h("b", { dir: "auto" }, purpose)),
        legends.map((legend, index) =>
          h("fieldset", h("legend", legend), h("div.faces", faceButtons(index, close))),
        ),
      ],
      () => resolve(faces.every(Boolean) ? faces : null),
    );
  });
}
