// Writing one of an encounter's random tables.

/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { Unsaved } from "../../table/unsaved.js";
import { field, form, input, submit, textarea } from "../../ui/forms.js";
import { button, buttonRow, pinned } from "../../ui/widgets.js";

/**
 * @param {Prep} prep
 * @param {string} encounter Its id.
 * @param {number} [index] Left out, a new table.
 */
export function editTable(prep, encounter, index) {
  const { app } = prep;
  const tablesNow = () =>
    (prep.encounter(encounter)?.tables ?? []).map(({ name, rows = [] }) => ({ name, rows }));
  const old = index === undefined ? undefined : tablesNow()[index];
  const typed = new Unsaved(app, `table ${encounter} ${old?.name ?? ""}`, {
    name: old?.name ?? "",
    rows: old?.rows.join("\n") ?? "",
  });

  /**
   * @param {Api.TableRows[]} replacement The table, or nothing to remove it.
   * @param {() => void} close
   */
  function save(replacement, close) {
    const tables = tablesNow();
    // Another tab or a file may have moved it, or changed it. Then nothing else is overwritten.
    const place = tables.findIndex((table) => JSON.stringify(table) === JSON.stringify(old));
    tables.splice(place < 0 ? tables.length : place, 1, ...replacement);
    return app.act({ type: "save_encounter", encounter, tables }, typed.ending(close));
  }

  app.page.open("A random table", (close) =>
    form(
      () => save([{ name: typed.text("name"), rows: typed.text("rows").split("\n") }], close),
      typed.notice(close),
      field("Name", input("name", { required: true, ...typed.bound("name") })),
      field(
        "Results, one to a line",
        textarea("rows", { rows: 8, required: true, ...typed.bound("rows") }),
      ),
      h(
        "p.quiet",
        "Dice such as 2d6 are thrown, and [[Treasure]] rolls on the table of that name.",
      ),
      pinned(
        buttonRow(old && button("Remove it", () => save([], close), "danger"), submit("Save")),
      ),
    ),
  );
}
