// What loading a file would change in the prep, and the GM's choices about that.

/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { bound, field, select } from "../../ui/forms.js";
import { button, buttonRow, folded } from "../../ui/widgets.js";
import { titleOf } from "./contents.js";

/** @typedef {"mine" | "file"} Version */

const AS_NEW = "new";

export class Update {
  #prep;
  /** What the GM picked: an adventure's id, or `AS_NEW`. Until then, the file's title decides. */
  #picked = "";
  /** @type {Set<string>} The ids of the questions where the GM takes the file's version. */
  #fromFile = new Set();

  /** @param {Prep} prep */
  constructor(prep) {
    this.#prep = prep;
  }

  /** The fields that tell a preview where the file is to go. */
  get target() {
    return { adventure: this.#prep.adventure(this.#picked)?.id, as_new: this.#picked === AS_NEW };
  }

  /** Another file starts with no choices made. */
  forget() {
    this.#picked = "";
    this.#fromFile.clear();
  }

  /**
   * The fields that make a load do just what was shown.
   * @param {Api.ShownAdventure} shown
   */
  fields({ updates, revision, questions }) {
    const answers = Object.fromEntries(questions.map(({ id }) => [id, this.#answer(id)]));
    return { adventure: updates, as_new: !updates, revision, answers };
  }

  /**
   * A line to keep in sight, since the lists may be out of it.
   * @param {Api.ShownAdventure} shown
   */
  summary({ updates, unclear, changes, questions }) {
    const counts = `Changes: ${changes.length}. Changed both here and in the file: ${questions.length}.`;
    const update = changes.length || questions.length ? counts : "Nothing will change.";
    const text = updates ? update : unclear && "It will be a new adventure.";
    const show = () => document.querySelector("dialog .update")?.scrollIntoView();
    return text && h("div.spread", h("small", { role: "status" }, text), button("Show", show));
  }

  /** @param {Api.ShownAdventure} shown */
  draw({ updates, unclear, changes, questions }) {
    const { adventures } = this.#prep.view;
    if (!adventures.length) return null;
    /** @type {[string, string][]} */
    const choices = adventures.map((each) => [each.id, `An update of ${titleOf(each)}`]);
    const choice = bound(this.#picked || (updates ?? AS_NEW), (picked) => {
      this.#picked = picked;
      this.#prep.app.page.redraw();
    });
    return h(
      "div.stack.update",
      { key: "update" },
      unclear &&
        h("p.warning", "This file has no title of its own. Is it new, or an update of one here?"),
      field("Load it as", select("into", [[AS_NEW, "A new adventure"], ...choices], choice)),
      questions.length > 0 && h("h3", "Which version stays?"),
      questions.length > 1 &&
        buttonRow(
          button("Keep all mine", () => this.#choose(questions, "mine")),
          button("Take all the file’s", () => this.#choose(questions, "file")),
        ),
      questions.map((question) => this.#question(question)),
      changes.length > 0 && h("h3", "From the file"),
      changes.map(change),
    );
  }

  /** @param {Api.Difference} question */
  #question(question) {
    const { id, part, mine, file } = question;
    /**
     * @param {Version} value
     * @param {string} label
     * @param {string | null} text
     */
    const option = (value, label, text) => {
      const onclick = () => this.#choose([question], value);
      const props = { "aria-pressed": this.#answer(id) === value, onclick };
      return h("div", h("button", props, label), version(text));
    };
    return h(
      "div.question",
      { key: id, role: "group", "aria-label": part },
      h("b", h("bdi", part)),
      option("mine", "Keep mine", mine),
      option("file", "Take the file’s", file),
    );
  }

  /**
   * @param {string} id
   * @returns {Version}
   */
  #answer(id) {
    return this.#fromFile.has(id) ? "file" : "mine";
  }

  /**
   * @param {Api.Difference[]} questions
   * @param {Version} answer
   */
  #choose(questions, answer) {
    for (const { id } of questions) {
      if (answer === "file") this.#fromFile.add(id);
      else this.#fromFile.delete(id);
    }
    this.#prep.app.page.redraw();
  }
}

/** @param {Api.Difference} difference */
function change({ id, part, mine, file }) {
  const verb = file === null ? "Removes" : "Changes";
  return h(
    "div",
    { key: id },
    folded(
      `${mine === null ? "Adds" : verb} · ${part}`,
      mine !== null && [h("small", "Now"), version(mine)],
      file !== null && [h("small", "From the file"), version(file)],
    ),
  );
}

/** @param {string | null} text */
function version(text) {
  if (!text) return h("p.version.quiet", text === null ? "Leave it out." : "No words.");
  return h("p.version", { dir: "auto", tabindex: 0 }, text);
}
