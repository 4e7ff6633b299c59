// What the GM may do to several characters at once: harm or heal them, or say who is here.

/** @import { App } from "../table/app.js" */
/** @import { Answers } from "../ui/forms.js" */
import { h } from "../core/dom.js";
import { checkbox, controlOf, enterMovesOn, field, form, input, submit } from "../ui/forms.js";
import { boldName, button, buttonRow, list, pinned } from "../ui/widgets.js";

/** @param {App} app */
export function openHarmOrHeal(app) {
  /**
   * @param {Answers} answers
   * @param {() => void} close
   */
  function send(answers, close) {
    const who = answers.all("who");
    if (!who.length) return app.page.tell("Tick at least one of them.");
    const type = answers.button === "restore" ? "restore" : "harm";
    return app.act({ type, who, amount: answers.text("amount") }, close);
  }
  app.page.open("Harm or heal", (close) => {
    const { heroes, allies = [], foes, bystanders = [] } = app.table.view;
    const amount = input("amount", {
      required: true,
      placeholder: "3, or d6",
      autocapitalize: "none",
      onkeydown: enterMovesOn,
    });
    return form(
      (answers) => send(answers, close),
      field("By a number, or by dice thrown once for all", amount),
      sideBoxes("Heroes", heroes),
      sideBoxes("Allies", allies),
      sideBoxes("Foes", foes),
      sideBoxes("Bystanders", bystanders),
      pinned(buttonRow(submit("Harm them"), submit("Heal them", { value: "restore" }))),
    );
  });
}

/**
 * An unticked box named "who" for each who is in play, and one that ticks them all.
 * @param {string} legend
 * @param {Api.Figure[]} side
 */
function sideBoxes(legend, side) {
  const figures = side.filter((figure) => !figure.hidden && !figure.away);
  if (!figures.length) return null;
  /** @param {Event} event */
  function onchange(event) {
    const all = controlOf(event);
    for (const box of all.closest("fieldset")?.querySelectorAll("input") ?? []) {
      box.checked = all.checked;
    }
  }
  const boxes = figures.map(({ id, name, health }) =>
    checkbox("who", [h("bdi", name), " ", h("small", `(${health})`)], { value: id }),
  );
  const all = figures.length > 1 && checkbox("all", `All ${legend.toLowerCase()}`, { onchange });
  return h("fieldset", { key: legend }, h("legend", legend), h("div.ticks", all, boxes));
}

/** @param {App} app */
export function openAttendance(app) {
  app.page.open("Who is here tonight?", () => [
    h("p.quiet", "Calls, fights and odds count those who are here, whoever rolls for them."),
    list(app.table.view.heroes.map((hero) => attendanceRow(app, hero))),
  ]);
}

/**
 * @param {App} app
 * @param {Api.Figure} hero
 */
function attendanceRow(app, { id, name, player, away = false }) {
  /**
   * @param {string} label
   * @param {boolean} wanted
   */
  function choice(label, wanted) {
    const onclick = () => app.act({ type: "set_away", who: [id], away: wanted });
    const props = { onclick, "aria-pressed": away === wanted, "aria-label": `${name}: ${label}` };
    return h("button", props, label);
  }
  return h(
    "div.row",
    { key: id },
    h("span.grow", boldName(name), " ", h("small", h("bdi", player ?? "you roll"))),
    choice("Here", false),
    choice("Away", true),
  );
}

/**
 * Buttons that bring in invented foes, sized to the party.
 * @param {App} app
 * @param {() => void} [onDone]
 */
export function inventButtons(app, onDone) {
  const buttons = app.table
    .offered("invent_fight")
    .map(({ label, action }) => button(label, () => app.act(action, onDone)));
  return buttonRow(buttons);
}

/** @param {App} app */
export function openInventFight(app) {
  app.page.open("Give me a fight", (close) => [
    h("p", "New foes come into play, sized to the party as it stands. You start the fight."),
    inventButtons(app, close),
  ]);
}
