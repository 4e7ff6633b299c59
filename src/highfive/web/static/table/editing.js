// Opening the sheet editor. What is typed is kept until it is saved, so that neither a reload, a
// refusal nor someone else's change loses it.

/** @import { Draft } from "../core/draft.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { blankDraft, characterOf, draftOf, isDraft, rebased } from "../core/draft.js";
import { form, submit } from "../ui/forms.js";
import { button, buttonRow, pinned } from "../ui/widgets.js";
import { editorFields, fightSummary } from "./editor.js";
import { FightTraits } from "./fight-traits.js";

/**
 * @param {App} app
 * @param {() => void} [onDone]
 */
export function buildHero(app, onDone) {
  openEditor(app, {
    title: "Make a hero",
    storedAs: "draft:new hero",
    current: () => blankDraft(app.table.book),
    changed: "The rules have changed since you began. Check the ratings.",
    action: (sheet) => ({ type: "new_hero", sheet }),
    needsTrait: true,
    onDone,
  });
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 */
export function editSheet(app, { id: who, name }) {
  const sheetNow = () => app.table.find(who)?.sheet;
  openEditor(app, {
    title: `Edit ${name}`,
    storedAs: `draft:edit ${who}`,
    current() {
      const sheet = sheetNow();
      return sheet ? draftOf(sheet) : null;
    },
    changed: "This sheet has changed since you began. Here it is with your changes on top.",
    action: (sheet) => ({ type: "edit", who, revision: sheetNow()?.revision, sheet }),
  });
}

/**
 * @typedef {object} Editing
 * @property {string} title
 * @property {string} storedAs
 * @property {() => Draft | null} current What a fresh start would give, or null if it has gone.
 * @property {string} changed What to say when that has changed under the draft.
 * @property {(sheet: Api.Character) => Api.Action} action
 * @property {boolean} [needsTrait]
 * @property {() => void} [onDone]
 */

/**
 * @param {unknown} value
 * @returns {value is {base: Draft, draft: Draft}}
 */
function isStoredDraft(value) {
  const { base, draft } = Object(value);
  return isDraft(base) && isDraft(draft);
}

/**
 * @param {App} app
 * @param {Editing} editing
 */
function openEditor(
  app,
  { title, storedAs, current, changed, action, needsTrait = false, onDone },
) {
  const { memory, page } = app;
  const fightTraits = new FightTraits(app);
  const fresh = current();
  if (!fresh) return;
  const stored = memory.recall(storedAs, isStoredDraft);
  let { base, draft } = stored ?? { base: fresh, draft: structuredClone(fresh) };
  let touched = Boolean(stored);
  let overtaken = false;

  function onChange() {
    touched = true;
    memory.remember(storedAs, { base, draft });
    page.redraw();
  }

  page.open(title, (close) => {
    const newer = current();
    if (!newer) return null;
    if (JSON.stringify(newer) !== JSON.stringify(base)) {
      draft = structuredClone(rebased(base, draft, newer));
      base = newer;
      overtaken = touched;
    }
    function discard() {
      memory.forget(storedAs);
      close();
    }
    const fightsWith = fightTraits.names(draft);

    async function save() {
      const answer = await fightTraits.toSave(draft);
      if (!answer) return;
      await app.act(action(characterOf(draft, answer.uses)), () => {
        discard();
        onDone?.();
      });
    }
    return form(
      save,
      overtaken && h("p.warning", { role: "alert" }, changed),
      editorFields(app, draft, fightsWith, needsTrait, onChange),
      pinned(
        fightSummary(fightsWith),
        buttonRow(touched && button("Discard", discard), submit("Save", { key: "save" })),
      ),
    );
  });
}
