// A character's place at the table: their side, who runs them, and whether they are in play.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { editSheet } from "../table/editing.js";
import { printLink } from "../table/files.js";
import { openGive } from "../table/giving.js";
import { optionButton } from "../table/options.js";
import { portraitButtons } from "../table/pictures.js";
import { spendXp } from "../table/xp.js";
import { controlOf, field, select } from "../ui/forms.js";
import { button, buttonRow } from "../ui/widgets.js";

/** @typedef {Api.ChangeSide["side"]} Side */

/** @type {[Side, string][]} */
const SIDES = [
  ["heroes", "With the heroes"],
  ["foes", "With the foes"],
  ["bystanders", "Standing by"],
];

/**
 * A list that always shows what the table says, and acts when another line is picked.
 * @param {string} name
 * @param {[string, string][]} choices
 * @param {string} value
 * @param {(value: string) => unknown} pick
 */
export function actingSelect(name, choices, value, pick) {
  const onchange = (/** @type {Event} */ event) => pick(controlOf(event).value);
  return select(name, choices, { value, onchange, "data-bound": true });
}

/**
 * @param {Api.View} view
 * @param {Api.Figure} figure
 * @returns {Side}
 */
function sideOf({ foes, bystanders = [] }, figure) {
  if (foes.includes(figure)) return "foes";
  return bystanders.includes(figure) ? "bystanders" : (figure.side ?? "heroes");
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {boolean} isHero
 */
export function placeFields(app, figure, isHero) {
  const { view, screen } = app.table;
  const { id } = figure;
  const side = sideOf(view, figure);
  const changeSide = (/** @type {string} */ to) =>
    app.act({ type: "change_side", who: [id], side: /** @type {Side} */ (to) });
  const runBy = screen.seats.find((seat) => seat.characters?.includes(id))?.id ?? "";
  const hand = (/** @type {string} */ seat) =>
    app.act(seat ? { type: "hand_hero", seat, hero: id, also: true } : { type: "let_go", who: id });
  /** @type {[string, string][]} */
  const seats = screen.seats.map((seat) => [seat.id, seat.name]);
  const mayBeHanded = seats.length > 0 && (isHero || side === "heroes" || runBy);
  return h(
    "div.fields",
    field("Side", actingSelect("side", SIDES, side, changeSide)),
    mayBeHanded && field("Run by", actingSelect("seat", [["", "The GM"], ...seats], runBy, hand)),
  );
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {boolean} isHero
 * @param {() => void} close
 */
export function placeButtons(app, figure, isHero, close) {
  const { id, away = false, hidden = false } = figure;
  const inOrOut = figure.numberless
    ? []
    : [...app.table.offered("join_fight", id), ...app.table.offered("flee", id)];
  return buttonRow(
    button(figure.numberless ? "Give them numbers" : "Edit", () => editSheet(app, figure)),
    isHero && button("Spend XP", () => spendXp(app, id)),
    button("Give a thing", () => openGive(app, { to: figure })),
    portraitButtons(app, figure),
    !figure.numberless && printLink(app, "Print", `what=${isHero ? "heroes" : "foes"}&who=${id}`),
    inOrOut.map((option) => optionButton(app, option)),
    isHero &&
      button(away ? "Here tonight" : "Away tonight", () =>
        app.act({ type: "set_away", who: [id], away: !away }),
      ),
    !isHero &&
      button(hidden ? "Bring in" : "Keep for later", () =>
        app.act({ type: "show_foes", who: [id], shown: hidden }),
      ),
    button("Remove", () => remove(app, figure, close), "danger"),
  );
}

/**
 * It asks first if things or a note would go with them.
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {() => void} onDone
 */
function remove(app, { id, name, things = [], gm_note }, onDone) {
  const send = (/** @type {() => void} */ then) => app.act({ type: "remove", who: [id] }, then);
  const lost = [gm_note && "your note on them", ...things.map((thing) => thing.name)].filter(
    Boolean,
  );
  if (!lost.length) return send(onDone);
  return app.page.open(`Remove ${name}?`, (close) => [
    h("p", { dir: "auto" }, `This goes with them: ${lost.join(", ")}.`),
    buttonRow(
      button("Keep them", close),
      button("Remove it all", () => send(close), "danger"),
    ),
  ]);
}
