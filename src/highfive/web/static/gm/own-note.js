// The note on someone that only the GM sees.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { markdown } from "../table/markdown.js";
import { Unsaved } from "../table/unsaved.js";
import { field, form, submit, textarea } from "../ui/forms.js";
import { button, pinned } from "../ui/widgets.js";

/**
 * @param {App} app
 * @param {{id?: string | null, name: string, gm_note?: string}} someone
 * @param {(id: string) => void} [onMade] For one who had no id, and gets one with their note.
 */
export function ownNote(app, someone, onMade) {
  const edit = () => editOwnNote(app, someone, onMade);
  if (!someone.gm_note) return button("Add a note that only you see", edit, "slight");
  return h(
    "div.stack.gm-only",
    { key: "own note" },
    h("div.spread", h("b", "Only you see this"), button("Change it", edit, "slight")),
    markdown(someone.gm_note, app.followName),
  );
}

/**
 * @param {App} app
 * @param {{id?: string | null, name: string, gm_note?: string}} someone
 * @param {(id: string) => void} [onMade]
 */
function editOwnNote(app, { id, name, gm_note = "" }, onMade) {
  const typed = new Unsaved(app, `own note ${id ?? name}`, { text: gm_note });
  /** @type {string | undefined} */
  let was = gm_note;

  /** @param {() => void} close */
  async function save(close) {
    if (!("text" in typed.changes)) return close();
    const fields = { who: id ?? name, text: typed.text("text"), was };
    const outcome = await app.act({ type: "set_gm_note", ...fields }, ({ created }) => {
      typed.ending(close)();
      if (created.length) onMade?.(created[0]);
    });
    if (outcome === "stale") was = undefined; // The refusal says that saving again replaces it.
  }

  const box = () =>
    textarea("text", { rows: 6, dir: "auto", autofocus: true, ...typed.bound("text") });
  app.page.open(`Your note on ${name}`, (close) =>
    form(
      () => save(close),
      typed.notice(close),
      h("div.gm-only", field("Only you see this", box())),
      pinned(submit("Save")),
    ),
  );
}
