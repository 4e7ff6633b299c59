// Making cards, for the prep or on the spot, and showing them to some of the players.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { cardTitle, openCard, openCards } from "../table/cards.js";
import { optionButton } from "../table/options.js";
import { pictureButton } from "../table/pictures.js";
import { Unsaved } from "../table/unsaved.js";
import { checkbox, field, form, submit, textarea } from "../ui/forms.js";
import { button, buttonRow, panel, pinned } from "../ui/widgets.js";

/** @typedef {Unsaved<"text" | "picture">} CardDraft */

/**
 * @param {App} app
 * @param {CardDraft} typed
 */
function cardFields(app, typed) {
  const picture = typed.text("picture");
  /** @param {string} id */
  function setPicture(id) {
    typed.set("picture", id);
    app.page.tell("");
  }
  return [
    field("Its words", textarea("text", { rows: 5, dir: "auto", ...typed.bound("text") })),
    picture && app.pictures.draw(picture, "The card’s picture", "picture small"),
    buttonRow(
      pictureButton(app, picture ? "Change the picture" : "Add a picture", setPicture),
      picture && button("Remove the picture", () => setPicture("")),
    ),
  ];
}

/** @param {CardDraft} typed */
function contentsOf(typed) {
  return { text: typed.text("text"), picture: typed.text("picture") || null };
}

/**
 * @param {App} app
 * @param {string} encounter Its id.
 * @param {Api.PreparedCard} [card] Left out, a new one.
 */
export function editCard(app, encounter, card) {
  const saved = { text: card?.text ?? "", picture: card?.picture ?? "" };
  const typed = new Unsaved(app, `card ${card?.id ?? encounter}`, saved);
  app.page.open(card ? "Change the card" : "A new card", (close) => {
    const done = typed.ending(close);
    const remove =
      card &&
      button(
        "Remove it",
        () => app.act({ type: "remove_card", encounter, card: card.id }, done),
        "danger",
      );
    return form(
      () => app.act({ type: "save_card", encounter, card: card?.id, ...contentsOf(typed) }, done),
      typed.notice(close),
      cardFields(app, typed),
      pinned(buttonRow(remove, submit("Save"))),
    );
  });
}

/**
 * A card that is made now and shown at once.
 * @param {App} app
 */
export function openNewCard(app) {
  const typed = new Unsaved(app, "card", { text: "", picture: "" });
  let ticked = 0;
  /** @param {Event} event */
  function onchange(event) {
    ticked = /** @type {Element} */ (event.currentTarget).querySelectorAll(":checked").length;
    app.page.redraw();
  }
  app.page.open("Show a card", (close) =>
    form(
      (answers) => {
        const to = ticked ? answers.all("to") : null;
        return app.act({ type: "show_card", ...contentsOf(typed), to }, typed.ending(close));
      },
      typed.notice(close),
      cardFields(app, typed),
      h("div", { key: "seats", onchange }, seatBoxes(app, "Tick any who alone should see it")),
      pinned(submit(ticked ? "Show to those ticked" : "Show to everyone")),
    ),
  );
}

/**
 * @param {App} app
 * @param {string} card Its id.
 */
export function openShowToSome(app, card) {
  app.page.open("Show to some", (close) =>
    form(
      (answers) => app.act({ type: "show_card", card, to: answers.all("to") }, close),
      seatBoxes(app, "Who alone sees it?"),
      pinned(submit("Show to those ticked")),
    ),
  );
}

/**
 * A box named "to" for each player.
 * @param {App} app
 * @param {string} legend
 */
function seatBoxes({ table }, legend) {
  const boxes = table.screen.seats.map(({ id, name, hero }) => {
    const label = [h("bdi", name), " ", h("small", h("bdi", table.find(hero)?.name))];
    return checkbox("to", label, { value: id });
  });
  return boxes.length > 0 && h("fieldset", h("legend", legend), h("div.ticks", boxes));
}

/**
 * Every card that has been shown, to show again.
 * @param {App} app
 */
export function openShownCards(app) {
  return openCards(app, ({ id: card }, close) =>
    buttonRow(
      button("Show to everyone", () => app.act({ type: "show_card", card }, close)),
      app.table.screen.seats.length > 0 && button("Show to some", () => openShowToSome(app, card)),
    ),
  );
}

/**
 * The card that is on everyone's screen, if one is.
 * @param {App} app
 */
export function onShowPanel(app) {
  const { card } = app.table.view;
  if (!card) return null;
  return panel(
    "On show",
    buttonRow(
      h("button.card-title", { onclick: () => openCard(app, card) }, h("bdi", cardTitle(card))),
      app.table.offered("clear_card").map((option) => optionButton(app, option)),
    ),
  );
}
