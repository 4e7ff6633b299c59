// Starting an adventure, or changing its title and opening notes.

import { Unsaved } from "../../table/unsaved.js";
/** @import { App } from "../../table/app.js" */
import { field, form, input, submit, textarea } from "../../ui/forms.js";
import { button, buttonRow, pinned } from "../../ui/widgets.js";

/**
 * @param {App} app
 * @param {Api.AdventureView} [adventure] Left out, a new one.
 * @param {() => void} [onSaved]
 */
export function editAdventure(app, adventure, onSaved) {
  const { id, title = "", notes = "" } = adventure ?? {};
  const typed = new Unsaved(app, `adventure ${id ?? "new"}`, { title, notes });

  /** @param {() => void} close */
  function save(close) {
    const fields = { adventure: id, title: typed.text("title"), notes: typed.changes.notes };
    return app.act({ type: "save_adventure", ...fields }, () => {
      typed.ending(close)();
      onSaved?.();
    });
  }

  app.page.open(id ? "Title and notes" : "A new adventure", (close) =>
    form(
      () => save(close),
      typed.notice(close),
      field("Title", input("title", { required: true, ...typed.bound("title") })),
      field("Notes, which only you see", textarea("notes", { rows: 8, ...typed.bound("notes") })),
      pinned(
        buttonRow(
          id &&
            button(
              "Remove it, with its encounters",
              () => app.act({ type: "remove_adventure", adventure: id }, typed.ending(close)),
              "danger",
            ),
          submit("Save"),
        ),
      ),
    ),
  );
}
