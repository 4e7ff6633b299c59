// The campaign's name, rules and dice.

/** @import { App } from "../table/app.js" */
/** @import { Answers } from "../ui/forms.js" */
import { h } from "../core/dom.js";
import { pageAddress } from "../core/pages.js";
import { inBrowser } from "../core/transport.js";
import { bound, checkbox, field, form, input, select, submit, textarea } from "../ui/forms.js";

const HOUSE_RULES = "house";
const AS_NOW = "";
const SOLO = "solo";
/** @type {Record<string, string>} The edition that stands for each game. */
const GAMES = { "high-five": "High Five", "five-by-five": "Five by Five" };
/** @type {[string, string][]} */
const PARTIES = [
  ["superhero adventure", "Superheroes, with an adventure"],
  ["fantasy adventure", "Fantasy heroes, with an adventure"],
  ["superhero", "Superheroes, with foes"],
  ["fantasy", "Fantasy heroes, with foes"],
  ["", "None"],
];

/**
 * @param {App} app
 * @param {string} [houseRules] The text of a file, brought from the lab.
 */
export function openSettings(app, houseRules) {
  const settings = new SettingsForm(app, houseRules);
  app.page.open("Settings", (close) => settings.draw("Save", close));
}

/**
 * The player's page, for this browser at a table with no GM.
 * @param {App} app
 */
export function soloAddress({ table }) {
  return pageAddress("player", inBrowser() ? {} : { code: table.screen.code, solo: "1" });
}

export class SettingsForm {
  #app;
  #houseRules;
  #rules;
  /** Whether the chosen rules were refused because some traits do not fit them. */
  #misfit = false;
  #showsEveryEdition;

  /**
   * @param {App} app
   * @param {string} [houseRules]
   */
  constructor(app, houseRules) {
    const { view, book } = app.table;
    this.#app = app;
    this.#houseRules = houseRules;
    this.#rules = view.rules in book.editions ? view.rules : AS_NOW;
    if (houseRules) this.#rules = HOUSE_RULES;
    this.#showsEveryEdition = !(this.#rules in GAMES);
  }

  /**
   * @param {string} label
   * @param {() => void} [onDone]
   */
  draw(label, onDone) {
    const { view } = this.#app.table;
    return form(
      (answers) => this.#save(answers, onDone),
      field("Campaign name", input("name", { value: view.name, maxlength: 80 })),
      this.#rulesFields(),
      this.#mayChangeLadder() &&
        checkbox("keep_chances", "On another ladder, move traits to the nearest chances", {
          checked: true,
        }),
      field(
        "Add an example party",
        select("party", PARTIES, { value: view.ready ? "" : "superhero adventure" }),
      ),
      checkbox("real", "We throw real dice, and tap in the faces", { checked: view.real_dice }),
      view.ready &&
        checkbox("no_gm", "No GM: the players run the table, and foes play themselves", {
          checked: view.no_gm,
        }),
      this.#misfit && checkbox("refit", "Move the traits that do not fit to the nearest rungs"),
      submit(label, { class: "big" }),
      !view.ready && submit("Play solo, or with no GM", { value: SOLO, class: "plain" }),
    );
  }

  /** Whether a campaign that has begun is going to or from house rules. */
  #mayChangeLadder() {
    const { view, book } = this.#app.table;
    const leavesHouseRules = !(view.rules in book.editions) && this.#rules !== AS_NOW;
    return view.ready && (this.#rules === HOUSE_RULES || leavesHouseRules);
  }

  #rulesFields() {
    const { table, page } = this.#app;
    const { view, book } = table;
    const isEdition = view.rules in book.editions;
    /** @type {[string, string][]} */
    const choices = Object.entries(GAMES);
    if (this.#showsEveryEdition) {
      for (const edition of Object.keys(book.editions)) {
        if (!(edition in GAMES)) choices.push([edition, edition]);
      }
      if (!isEdition) choices.unshift([AS_NOW, `${view.rules} (as now)`]);
      choices.push([HOUSE_RULES, "House rules…"]);
    }
    const choice = bound(this.#rules, (rules) => {
      this.#rules = rules;
      this.#misfit = false;
      page.redraw();
    });
    const picker = field("Rules", select("rules", choices, choice));
    const showAll = () => {
      this.#showsEveryEdition = true;
      page.redraw();
    };
    const others = h("button.link", { type: "button", onclick: showAll }, "Other editions");
    const about = h("p.quiet", book.editions[this.#rules]);
    if (this.#rules !== HOUSE_RULES) {
      return [picker, h("div.spread", about, !this.#showsEveryEdition && others)];
    }
    const text = this.#houseRules ?? (isEdition ? "" : book.house_rules);
    return [
      picker,
      field("A house-rules file, as the lab makes", input("file", { type: "file" })),
      field("Or its text", textarea("text", { rows: 5, spellcheck: "false", value: text })),
    ];
  }

  /**
   * @param {Answers} answers
   * @param {() => void} [onDone]
   */
  async #save(answers, onDone) {
    const [party, extra] = answers.text("party").split(" ");
    const solo = answers.button === SOLO;
    /** @type {Api.Action} */
    const action = {
      type: "set_up",
      name: answers.text("name"),
      real_dice: answers.ticked("real"),
      party: /** @type {Api.SetUp["party"]} */ (party || null),
      adventure: extra === "adventure",
      no_gm: solo || answers.ticked("no_gm"),
      refit: answers.ticked("refit"),
      keep_chances: answers.ticked("keep_chances"),
      check_prep: true,
    };
    const file = await answers.file("file");
    if (this.#rules !== HOUSE_RULES) action.edition = this.#rules || null;
    else if (file) action.file = file;
    else action.house_rules = answers.text("text");
    const then = solo ? () => location.assign(soloAddress(this.#app)) : onDone;
    this.#misfit = (await this.#app.act(action, then)) === "misfit";
    this.#app.page.redraw();
  }
}
