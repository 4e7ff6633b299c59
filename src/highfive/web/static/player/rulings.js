// With no GM: what a tap on anyone in the cast offers.

/** @import { App } from "../table/app.js" */
import { idsOf, stateOf } from "../core/cast.js";
import { h } from "../core/dom.js";
import { tagControls } from "../table/tags.js";
import { thingButtons } from "../table/things.js";
import { field, form, input, submit } from "../ui/forms.js";
import { button, buttonRow } from "../ui/widgets.js";

/** @type {[Api.ChangeSide["side"], string][]} */
const SIDES = [
  ["heroes", "Join the heroes"],
  ["foes", "Join the foes"],
  ["bystanders", "Stand by"],
];

/**
 * @param {App} app
 * @param {Api.Figure} picked
 */
export function openRulings(app, { id, name }) {
  const { table, page } = app;
  const who = [id];
  page.open(name, (close) => {
    const figure = table.find(id);
    if (!figure) return null;
    const isHero = idsOf(table.view.heroes).includes(id);
    const moves = SIDES.filter(([side]) => side !== sideOf(table.view, figure));
    return [
      !figure.numberless && h("p", "Health: ", h("b", stateOf(figure))),
      form(
        (answers) => {
          const type = answers.button === "restore" ? "restore" : "harm";
          return app.act({ type, who, amount: answers.text("amount") }, close);
        },
        field("A number, or dice", input("amount", { required: true, placeholder: "3, or d6" })),
        buttonRow(submit("Harm", { value: "harm" }), submit("Heal", { value: "restore" })),
      ),
      thingButtons(app, figure),
      tagControls(app, figure, close),
      buttonRow(
        moves.map(([side, label]) =>
          button(label, () => app.act({ type: "change_side", who, side }, close)),
        ),
        !isHero && button("Remove", () => app.act({ type: "remove", who }), "danger"),
      ),
    ];
  });
}

/**
 * @param {Api.View} view
 * @param {Api.Figure} figure
 */
function sideOf({ foes, bystanders = [] }, { id, side }) {
  if (idsOf(foes).includes(id)) return "foes";
  if (idsOf(bystanders).includes(id)) return "bystanders";
  return side ?? "heroes";
}
