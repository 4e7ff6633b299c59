// Typing foes, allies or bystanders into play.

/** @import { Answers } from "../ui/forms.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { bound, checkbox, form, select, submit } from "../ui/forms.js";
import { folded, pinned } from "../ui/widgets.js";
import { sheetBox } from "./sheets.js";

/** @typedef {NonNullable<Api.AddFoes["part"]>} Part */

/** @type {[Part, string][]} */
const PARTS = [
  ["foe", "as foes"],
  ["ally", "as allies"],
  ["bystander", "as bystanders"],
];

/** @param {App} app */
export function openAddFoes(app) {
  /** @type {Part} */
  let part = "foe";
  const box = sheetBox(app, "foes", () => part === "foe");

  /**
   * @param {Answers} answers
   * @param {() => void} close
   */
  async function add(answers, close) {
    if (!(await box.confirm())) return;
    const hidden = answers.ticked("hidden");
    await app.act({ type: "add_foes", ...box.source, part, hidden }, () => {
      box.setText("");
      close();
    });
  }

  app.page.open("Add foes or others", (close) => {
    const choice = bound(part, (chosen) => {
      part = /** @type {Part} */ (chosen);
      app.page.redraw();
    });
    return form(
      (answers) => add(answers, close),
      box.textField("One kind to a line", {
        rows: 3,
        autofocus: true,
        placeholder: "Goon x3: Attack *, Health 3",
      }),
      box.preview(),
      folded("From a file", box.fileField("A file of foes")),
      pinned(
        app.table.view.me.gm && checkbox("hidden", "Keep for later, unseen"),
        h(
          "div.with-button",
          select("part", PARTS, { "aria-label": "Their part", ...choice }),
          submit("Add"),
        ),
      ),
    );
  });
}
