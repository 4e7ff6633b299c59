// The foes: those in play, those kept for later, and a box to add anyone who is no hero.

/** @import { App } from "../table/app.js" */
/** @import { Answers } from "../ui/forms.js" */
import { everyone, idsOf } from "../core/cast.js";
import { h } from "../core/dom.js";
import { castList } from "../table/figures.js";
import { sheetBox } from "../table/sheets.js";
import { bound, checkbox, form, select, submit } from "../ui/forms.js";
import { button, buttonRow, folded, panel } from "../ui/widgets.js";
import { openCharacter } from "./character.js";

/** @typedef {NonNullable<Api.AddFoes["part"]>} Part */

/** @type {[Part, string][]} */
const PARTS = [
  ["foe", "as foes"],
  ["ally", "as allies"],
  ["bystander", "as bystanders"],
];

export class FoesPanel {
  #app;
  #box;
  /** @type {Part} */
  #part = "foe";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#box = sheetBox(app, "foes", () => this.#part === "foe");
  }

  draw() {
    const app = this.#app;
    const { foes } = app.table.view;
    const shown = foes.filter((foe) => !foe.hidden);
    const kept = everyone(app.table.view).filter((foe) => foe.hidden && !foe.elsewhere);
    const rows = (/** @type {Api.Figure[]} */ figures) =>
      castList(app, figures, { pick: (foe) => openCharacter(app, foe) });
    const bringIn = () => app.act({ type: "show_foes", who: idsOf(kept) });
    return panel(
      "Foes",
      shown.length > 0 && [rows(shown), tidyingButtons(app, shown)],
      this.#addForm(),
      kept.length > 0 &&
        folded(`Kept for later (${kept.length})`, rows(kept), button("Bring them all in", bringIn)),
    );
  }

  #addForm() {
    const box = this.#box;
    const choice = bound(this.#part, (part) => {
      this.#part = /** @type {Part} */ (part);
      this.#app.page.redraw();
    });
    const parts = select("part", PARTS, { "aria-label": "Their part", ...choice });
    return form(
      (answers) => this.#add(answers),
      box.textField("Add foes or others, one kind to a line", {
        rows: 2,
        placeholder: "Goon x3: Attack *, Health 3",
      }),
      h("div.row.adding", submit("Add"), parts, checkbox("hidden", "Keep for later, unseen")),
      // The preview comes after Add, so that it never moves the button from under a finger.
      box.preview(),
      folded("From a file", box.fileField("A file of foes")),
    );
  }

  /** @param {Answers} answers */
  async #add(answers) {
    const box = this.#box;
    if (!(await box.confirm())) return;
    await this.#app.act(
      { type: "add_foes", ...box.source, part: this.#part, hidden: answers.ticked("hidden") },
      () => {
        answers.form.reset();
        this.#part = "foe";
        box.setText("");
      },
    );
  }
}

/**
 * @param {App} app
 * @param {Api.Figure[]} foes Those in play.
 */
function tidyingButtons(app, foes) {
  const { fight } = app.table.view;
  const fallen = foes.filter((foe) => foe.condition === "out");
  const anyHurt = foes.some((foe) => foe.condition !== "unhurt");
  return buttonRow(
    fallen.length > 0 &&
      button("Clear the fallen", () =>
        app.act({ type: "remove", who: idsOf(fallen), keep_people: true }),
      ),
    !fight && anyHurt && button("Heal foes", () => app.act({ type: "heal_all", who: idsOf(foes) })),
    !fight &&
      button("Put all away", () => app.act({ type: "show_foes", who: idsOf(foes), shown: false })),
  );
}
