// Cards: some text, a picture or both.

/** @import { Child } from "../core/dom.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { button, tag } from "../ui/widgets.js";
import { firstWords, markdown } from "./markdown.js";

/** Few enough that opening the list does not fetch a campaign's worth of pictures. */
const CARDS_AT_ONCE = 8;
const TITLE_LENGTH = 70;

/** @typedef {{id: string, text?: string, picture?: string | null}} Card */

/**
 * @param {App} app
 * @param {Card} card
 */
export function cardView({ pictures }, { id, text, picture }) {
  return h(
    "article.card",
    { key: id },
    picture && pictures.draw(picture, "The card’s picture"),
    text && markdown(text),
  );
}

/**
 * A few words to know a card by.
 * @param {Card} card
 */
export function cardTitle({ text = "" }) {
  const letters = [...(firstWords(text) || "A picture")];
  if (letters.length <= TITLE_LENGTH) return letters.join("");
  return `${letters
    .slice(0, TITLE_LENGTH)
    .join("")
    .replace(/\s\S*$/, "")}…`;
}

/**
 * The card that an entry of the log shows, if it shows one.
 * @param {Api.Entry} entry
 */
export function cardOf({ fact }) {
  return fact?.type === "card_shown" ? fact.card : null;
}

/**
 * @param {App} app
 * @param {Card} card
 */
export function openCard(app, card) {
  app.page.open("A card", () => cardView(app, card));
}

/**
 * Who has seen a card that has been shown.
 * @param {App} app
 * @param {string[]} [readers] Those who alone have, if it is private.
 */
export function seenBy({ table }, readers) {
  if (!readers) return h("p.quiet", "Seen by everyone");
  const words = table.view.me.gm ? `Seen only by ${readers.join(", ")}` : "Shown to you in private";
  return h("p", tag(words, "note"));
}

/**
 * The cards that this seat has been shown, newest first.
 * @param {App} app
 * @param {(card: Api.Card, close: () => void) => Child} [controls] Gives a card's buttons.
 */
export async function openCards(app, controls) {
  const found = /** @type {Api.Cards | null} */ (await app.attempt(() => app.client.get("cards")));
  if (!found) return;
  const cards = [...found.cards].reverse();
  let count = CARDS_AT_ONCE;
  function showMore() {
    count += CARDS_AT_ONCE;
    app.page.redraw();
  }
  app.page.open("Cards", (close) => [
    !cards.length && h("p.quiet", "No card has been shown yet."),
    cards
      .slice(0, count)
      .map((card) => [
        seenBy(app, found.seen_by[card.id]),
        cardView(app, card),
        controls?.(card, close),
      ]),
    cards.length > count && button("Earlier cards", showMore),
  ]);
}
