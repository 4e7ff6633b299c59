// The prep's first dialog: an adventure's encounters, in order.

/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { download, printLink } from "../../table/files.js";
import { bound, field, input, select } from "../../ui/forms.js";
import { boldName, button, buttonRow, list, pinned, tag } from "../../ui/widgets.js";
import { editAdventure } from "./adventure-form.js";
import { notesFold, titleOf } from "./contents.js";
import { openEncounter, startEncounter } from "./encounter.js";
import { editEncounter } from "./encounter-form.js";
import { openLoading } from "./loading.js";

/** A longer list gets a box to search it. */
const SHORT_LIST = 8;
/** The rest are drawn when asked for, since the page is redrawn at every roll. */
const ROWS_AT_ONCE = 100;

/** @param {Prep} prep */
export function openPrep(prep) {
  const encounters = new EncounterList(prep);
  prep.app.page.open("Prep", () => encounters.draw());
  document.querySelector("dialog .encounter-row.now")?.scrollIntoView({ block: "center" });
}

class EncounterList {
  #prep;
  /** The id of the adventure in view. Without one, it is the latest. */
  #chosen;
  #search = "";
  #most = ROWS_AT_ONCE;

  /** @param {Prep} prep */
  constructor(prep) {
    this.#prep = prep;
    this.#chosen = prep.current?.adventure;
  }

  draw() {
    const prep = this.#prep;
    const adventure = prep.adventure(this.#chosen) ?? prep.view.adventures.at(-1);
    const showLatest = () => this.#choose(undefined);
    return [
      adventure
        ? [this.#heading(adventure), this.#encounters(adventure)]
        : h("p", "An adventure holds your notes, cards to show, foes and random tables."),
      pinned(
        buttonRow(
          adventure && button("Add an encounter", () => editEncounter(prep, adventure.id)),
          button("Load an adventure", () => openLoading(prep, (id) => this.#choose(id))),
          button("Write a new one", () => editAdventure(prep.app, undefined, showLatest)),
        ),
      ),
    ];
  }

  /** @param {string | undefined} adventure */
  #choose(adventure) {
    this.#chosen = adventure;
    this.#search = "";
    this.#prep.app.page.redraw();
  }

  /** @param {Api.AdventureView} adventure */
  #heading(adventure) {
    const { app, view } = this.#prep;
    const query = { adventure: adventure.id };
    const title = titleOf(adventure);
    /** @type {[string, string][]} */
    const titles = view.adventures.map((each) => [each.id, titleOf(each)]);
    const choice = bound(adventure.id, (id) => this.#choose(id));
    return [
      titles.length > 1
        ? field("Adventure", select("adventure", titles, choice))
        : h("h3", h("bdi", title)),
      buttonRow(
        button("Title and notes", () => editAdventure(app, adventure)),
        button("Save as Markdown", () => download(app, "prep.md", `${title}.md`, query)),
        printLink(app, "Print", `what=adventure&adventure=${adventure.id}`),
      ),
      notesFold(app, "Before you begin", adventure.notes),
    ];
  }

  /** @param {Api.AdventureView} adventure */
  #encounters(adventure) {
    const prep = this.#prep;
    const { redraw } = prep.app.page;
    const all = prep.encountersOf(adventure.id);
    const found = all.filter((encounter) => matches(encounter, this.#search));
    const typing = bound(this.#search, (text) => {
      this.#search = text;
      redraw();
    });
    const showMore = () => {
      this.#most += ROWS_AT_ONCE;
      redraw();
    };
    return [
      (all.length > SHORT_LIST || this.#search) &&
        field("Find an encounter", input("search", { type: "search", ...typing })),
      !found.length && h("p.quiet", all.length ? "None has those words." : "No encounters yet."),
      list(found.slice(0, this.#most).map((each) => row(prep, each))),
      found.length > this.#most && button("More encounters", showMore),
    ];
  }
}

/**
 * @param {Api.EncounterView} encounter
 * @param {string} search
 */
function matches({ name, notes, foes, allies, bystanders }, search) {
  const text = [name, notes, foes.summary, allies.summary, bystanders.summary].join(" ");
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.toLowerCase().includes(word));
}

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 */
function row(prep, encounter) {
  const { id, name, number, foes, played } = encounter;
  const place = number ? `${number}. ` : "";
  const isNow = id === prep.view.current;
  return h(
    "div.encounter-row",
    { key: id, class: isNow && "now" },
    h(
      "button.grow",
      { onclick: () => openEncounter(prep, id) },
      h("span", place, boldName(name), " ", played && tag(isNow ? "now" : "played")),
      foes.summary && h("small", h("bdi", foes.summary)),
      prep.odds.draw(encounter),
    ),
    h(
      "button",
      {
        class: !played && "primary",
        "aria-label": `Start ${name}`,
        onclick: () => startEncounter(prep, encounter),
      },
      "Start",
    ),
  );
}
