// One box that searches all that a seat may see. While it is empty, the people are listed.

/** @import { Child } from "../core/dom.js" */
/** @import { App } from "./app.js" */
/** @import { Command } from "./commands.js" */
import { h } from "../core/dom.js";
import { bound, field, form, input } from "../ui/forms.js";
import { boldName, button, list, tag } from "../ui/widgets.js";
import { openCard } from "./cards.js";
import { commandButton, matching } from "./commands.js";
import { firstWords } from "./markdown.js";
import { openThing } from "./things.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const TYPING_PAUSE_MS = 250;
/** Few enough that the list does not fetch a campaign's worth of portraits. */
const PEOPLE_AT_ONCE = 40;
const MOST_COMMANDS = 6;

/**
 * What a tap opens, for the kinds that only some seats can open.
 * @typedef {{id?: string | null, title: string}} Subject
 * @typedef {Partial<Record<Api.SearchResult["kind"], (subject: Subject) => unknown>>} Openers
 */

/**
 * @param {App} app
 * @param {string} query
 */
export async function search(app, query) {
  const path = `search?${new URLSearchParams({ q: query })}`;
  return /** @type {Api.SearchResults | null} */ (
    await app.attempt(() => app.client.getSlowly(path))
  );
}

/** @param {App} app */
export async function fetchPeople(app) {
  const found = await app.attempt(() => app.client.getSlowly("people"));
  return /** @type {Api.People | null} */ (found)?.people ?? null;
}

/**
 * @typedef {object} Finding
 * @property {Openers} [openers]
 * @property {string} [query]
 * @property {() => Command[]} [commands] What can be done, which is found too.
 */

/**
 * @param {App} app
 * @param {Finding} [finding]
 */
export function openFind(app, finding = {}) {
  const finder = new Finder(app, finding);
  const title = finding.commands ? "Find or do anything" : "People and search";
  app.page.open(title, (close) => finder.draw(close));
}

class Finder {
  #app;
  /** @type {Openers} */
  #openers;
  #query;
  #commands;
  /** @type {Api.SearchResults | null} */
  #found = null;
  /** @type {Api.PersonView[] | null} */
  #people = null;
  #peopleShown = PEOPLE_AT_ONCE;
  /** The view's `seq` when the table was last asked. A tap on a result may well change it. */
  #askedAt = -1;
  #timer = 0;

  /**
   * @param {App} app
   * @param {Finding} finding
   */
  constructor(app, { openers, query = "", commands }) {
    this.#commands = commands;
    this.#app = app;
    this.#query = query;
    this.#openers = {
      thing: ({ id, title }) => openThing(app, { id: id ?? "", name: title }),
      card: ({ id }) => openShownCard(app, id),
      ...openers,
    };
  }

  /** @param {() => void} close */
  draw(close) {
    if (this.#askedAt !== this.#app.table.view.seq)
      this.#askSoon(this.#askedAt < 0 ? 0 : undefined);
    const typing = bound(this.#query, (text) => {
      this.#query = text;
      this.#askSoon();
      this.#app.page.redraw();
    });
    // On a player's phone, the keyboard would cover the people.
    const autofocus = this.#app.table.view.me.gm;
    const box = input("sought", {
      type: "search",
      maxlength: 200,
      dir: "auto",
      autofocus,
      ...typing,
    });
    const commands = matching(this.#commands?.() ?? [], this.#query).slice(0, MOST_COMMANDS);
    const buttons = commands.map((each, index) =>
      commandButton(each, { style: index ? "found" : "found primary", before: close }),
    );
    const label = `Search ${this.#commands ? "what you can do, " : ""}people, things, cards and the story`;
    return h(
      "div.stack.finder",
      { onkeydown: arrowsMove },
      form(({ form: { parentElement } }) => this.#enter(parentElement), field(label, box)),
      buttons.length > 0 && h("div", { key: "commands" }, list(buttons)),
      this.#query.trim() ? this.#results(buttons.length > 0) : this.#peopleList(),
    );
  }

  /**
   * Enter does the first command that was found, or else searches at once.
   * @param {Element | null} finder
   */
  #enter(finder) {
    const first = finder?.querySelector(".found.primary");
    if (first instanceof HTMLElement) first.click();
    else this.#askSoon(0);
  }

  #askSoon(pause = TYPING_PAUSE_MS) {
    this.#askedAt = this.#app.table.view.seq;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), pause);
  }

  async #ask() {
    const query = this.#query;
    if (query.trim()) {
      const found = await search(this.#app, query);
      if (query === this.#query) this.#found = found;
    } else {
      this.#found = null;
      this.#people = await fetchPeople(this.#app);
    }
    this.#app.page.redraw();
  }

  /** @param {boolean} hasCommands */
  #results(hasCommands) {
    if (!this.#found) return null;
    const { results, more } = this.#found;
    if (!results.length) {
      return !hasCommands && h("p.quiet", { role: "status" }, "Nothing has all of those words.");
    }
    const rows = results.map((result) => {
      const { kind, title, text, at } = result;
      const heading = at ? h("b", DAY.format(new Date(at))) : boldName(title);
      const label = kind !== "card" && [" ", tag(kind)];
      return this.#row(kind, result, h("span", heading, label), h("span", { dir: "auto" }, text));
    });
    return [list(rows), more && h("p.quiet", "There are more. Add a word to reach them.")];
  }

  #peopleList() {
    const people = this.#people;
    if (!people) return null;
    if (!people.length) return h("p.quiet", "Whoever is met will be listed here.");
    const showMore = () => {
      this.#peopleShown += PEOPLE_AT_ONCE;
      this.#app.page.redraw();
    };
    return [
      h("h3", this.#app.table.view.me.gm ? "Everyone in the campaign" : "Whom you have met"),
      list(people.slice(0, this.#peopleShown).map((person) => this.#personRow(person))),
      people.length > this.#peopleShown && button("More people", showMore),
    ];
  }

  /** @param {Api.PersonView} person */
  #personRow(person) {
    const { id, name, portrait, part, note, gm_note } = person;
    return this.#row(
      "person",
      { id, title: name },
      h(
        "span",
        portrait && this.#app.pictures.draw(portrait, "", "portrait"),
        boldName(name),
        part && [" ", tag(part)],
        note && [" ", tag(note, "note")],
      ),
      h("small", whereMet(person)),
      gm_note && h("small.gm-only.one-line", { dir: "auto" }, firstWords(gm_note)),
    );
  }

  /**
   * @param {Api.SearchResult["kind"]} kind
   * @param {Subject} subject
   * @param {Child[]} lines
   */
  #row(kind, subject, ...lines) {
    const open = this.#openers[kind];
    return open ? h("button.found", { onclick: () => open(subject) }, lines) : h("p.found", lines);
  }
}

/**
 * Up and Down move between the box and what it has found.
 * @param {Event} event
 */
function arrowsMove(event) {
  const { key, target, currentTarget } = /** @type {KeyboardEvent} */ (event);
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (!step || !(currentTarget instanceof Element)) return;
  event.preventDefault();
  const stops = [...currentTarget.querySelectorAll("input, button, a")];
  const next = stops[stops.indexOf(/** @type {Element} */ (target)) + step];
  if (next instanceof HTMLElement) next.focus();
}

/** @param {Api.PersonView} person */
export function whereMet({ part, here, met, place, known, encounters = [] }) {
  if (part === "hero") return "";
  if (here) return "Here now";
  if (met) return `Last met: ${[place, DAY.format(met * 1000)].filter(Boolean).join(", ")}`;
  if (known || !part) return "Met before";
  return encounters.length ? `Not met yet: ${encounters[0].name}` : "Not met yet";
}

/**
 * @param {App} app
 * @param {string | null} [id]
 */
async function openShownCard(app, id) {
  const shown = /** @type {Api.Cards | null} */ (await app.attempt(() => app.client.get("cards")));
  const card = shown?.cards.find((each) => each.id === id);
  if (card) openCard(app, card);
}
