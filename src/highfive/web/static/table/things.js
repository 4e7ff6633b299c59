// The things that a character holds: looking at one, handing it over and using it up.

/** @import { Answers } from "../ui/forms.js" */
/** @import { App } from "./app.js" */
import { everyone } from "../core/cast.js";
import { h } from "../core/dom.js";
import { buttonForEnter, field, form, numberInput, submit } from "../ui/forms.js";
import { button, buttonRow, folded, pinned } from "../ui/widgets.js";

/** @typedef {Pick<Api.ThingView, "name" | "weapon" | "armor"> & {count?: number}} Thing */

/**
 * A thing's name, with its count and its numbers.
 * @param {Thing} thing
 */
export function thingFace({ name, count = 1, weapon, armor }) {
  const numbers = [
    typeof weapon === "number" && `Weapon ${weapon < 0 ? weapon : `+${weapon}`}`,
    typeof armor === "number" && `Armor ${armor}`,
  ].filter(Boolean);
  return h(
    "span",
    h("bdi", name),
    count > 1 && ` ×${count}`,
    numbers.length > 0 && [" ", h("small.count", numbers.join(", "))],
  );
}

/**
 * A button for each of someone's things, or null if they have none.
 * @param {App} app
 * @param {Api.Figure} figure
 */
export function thingButtons(app, { things = [] }) {
  if (!things.length) return null;
  return h(
    "div.row.things",
    { key: "things", role: "group", "aria-label": "Things" },
    things.map((thing) =>
      h("button", { key: thing.id, onclick: () => openThing(app, thing) }, thingFace(thing)),
    ),
  );
}

/**
 * A sheet's notes. A line of gear has a button that makes things of it.
 * @param {App} app
 * @param {Api.Figure} figure
 */
export function sheetNotes(app, { id: who, sheet }) {
  return sheet?.character.notes?.map((note) => {
    const onclick = () => app.act({ type: "make_things", who, note });
    const label = { "aria-label": `Make it a thing: ${note}` };
    return h(
      "p.quiet",
      { dir: "auto", key: note },
      note,
      sheet.gear?.includes(note) && [
        " ",
        h("button.link", { onclick, ...label }, "Make it a thing"),
      ],
    );
  });
}

/**
 * It closes once the thing has gone, or has another holder.
 * @param {App} app
 * @param {{id: string, name: string}} thing
 */
export function openThing(app, { id, name }) {
  const { table, page, pictures } = app;
  const isIt = (/** @type {Api.ThingView} */ each) => each.id === id;
  const figures = [...(table.view.me.characters ?? []), ...everyone(table.view)];
  const holderId = figures.find(({ things }) => things?.some(isIt))?.id;
  page.open(name, (close) => {
    const holder = table.find(holderId);
    const thing = holder?.things?.find(isIt);
    if (!holder || !thing) return null;

    /** @param {Answers} answers */
    function send(answers) {
      const count = Number(answers.text("count")) || 1;
      if (!answers.button) return undefined;
      if (answers.button === "use") return app.act({ type: "use_up", thing: id, count }, close);
      return app.act({ type: "hand_over", thing: id, to: answers.button, count }, close);
    }
    return form(
      send,
      buttonForEnter(),
      thing.picture && pictures.draw(thing.picture, name),
      h("p", h("bdi", holder.name), " has ", h("b", thingFace(thing)), "."),
      thing.text && h("p", { dir: "auto" }, thing.text),
      thing.count > 1 &&
        field("How many?", numberInput("count", { value: 1, min: 1, max: thing.count })),
      whomButtons(app, "Hand it to", holder.id),
      pinned(
        buttonRow(submit("Use it up", { value: "use", class: "plain" }), button("Keep it", close)),
      ),
    );
  });
}

/**
 * Buttons that send their form with the id of someone in play. The heroes' side comes first.
 * @param {App} app
 * @param {string} legend
 * @param {string} [except] An id.
 */
export function whomButtons({ table: { view } }, legend, except) {
  const buttons = (/** @type {Api.Figure[]} */ figures) =>
    figures
      .filter(({ id, hidden }) => id !== except && !hidden)
      .sort((one, other) => Number(one.away ?? false) - Number(other.away ?? false))
      .map(({ id, name }) => submit(name, { key: id, value: id, class: "plain names" }));
  const friends = buttons([...view.heroes, ...(view.allies ?? [])]);
  const others = buttons([...(view.bystanders ?? []), ...view.foes]);
  if (!friends.length && !others.length) return h("p.quiet", "Nobody else is here.");
  return h(
    "fieldset",
    h("legend", legend),
    buttonRow(friends),
    others.length > 0 && folded("Someone else", buttonRow(others)),
  );
}
