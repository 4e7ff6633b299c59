// Writing an encounter's name, notes and cast.

/** @import { App } from "../../table/app.js" */
/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { sheetReader } from "../../table/sheets.js";
import { Unsaved } from "../../table/unsaved.js";
import { enterMovesOn, field, form, input, submit, textarea } from "../../ui/forms.js";
import { SheetBox } from "../../ui/sheet-box.js";
import { pinned } from "../../ui/widgets.js";
import { SIDES } from "./contents.js";
import { openEncounter } from "./encounter.js";

const EXAMPLES = {
  foes: "Goon x3: Attack *, Health 3",
  kept: "Unseen until you bring them in",
  allies: "Sergeant Osk: Attack **, Health 8",
  bystanders: "The baker: Health 4",
};

/**
 * @param {Prep} prep
 * @param {string} adventure Its id.
 * @param {Api.EncounterView} [encounter] Left out, a new one.
 */
export function editEncounter(prep, adventure, encounter) {
  const { app } = prep;
  const typed = new Unsaved(app, `encounter ${encounter?.id ?? "new"}`, {
    name: encounter?.name ?? "",
    notes: encounter?.notes ?? "",
    foes: encounter?.foes.text ?? "",
    kept: encounter?.kept.text ?? "",
    allies: encounter?.allies.text ?? "",
    bystanders: encounter?.bystanders.text ?? "",
    rules: "",
  });
  // The rules may change while this is open, or before unsaved typing is taken up again.
  const writtenUnder = typed.text("rules") || rulesOf(app);
  /** @type {Set<string>} The sides whose numbers the GM has been asked to check. */
  const checked = new Set();
  const sides = SIDES.map(([side, label]) => {
    const box = new SheetBox({
      ...sheetReader(app, () => side === "foes" || side === "kept"),
      text: typed.text(side),
      onType(text) {
        typed.set(side, text);
        typed.set("rules", SIDES.some(([each]) => each in typed.changes) ? writtenUnder : "");
      },
    });
    return { side, label, box };
  });

  /** @param {() => void} close */
  async function save(close) {
    for (const { side, box } of sides.filter((each) => each.side in typed.changes)) {
      if (writtenUnder !== rulesOf(app) && !checked.has(side)) {
        checked.add(side);
        box.setText(withItsRules(app, typed.text(side), writtenUnder));
        app.page.tell(`The rules have changed. Check the numbers of the ${side}, and save again.`);
        return;
      }
      if (!(await box.confirm())) {
        app.page.tell(`Read the note under the ${side} first.`);
        return;
      }
    }
    const fields = { encounter: encounter?.id, adventure, ...typed.changes, rules: undefined };
    await app.act({ type: "save_encounter", ...fields }, async ({ created }) => {
      typed.ending(close)();
      await prep.refresh();
      // Cards and tables come next, and are added there.
      if (!encounter) openEncounter(prep, created[0]);
    });
  }

  app.page.open(encounter ? "Notes and cast" : "A new encounter", (close) =>
    form(
      () => save(close),
      typed.notice(close),
      field(
        "Name",
        input("name", { required: true, onkeydown: enterMovesOn, ...typed.bound("name") }),
      ),
      field("Notes, which only you see", textarea("notes", { rows: 6, ...typed.bound("notes") })),
      sides.map(({ side, label, box }) =>
        h(
          "div.stack",
          { key: side },
          box.textField(label, { rows: side === "foes" ? 3 : 2, placeholder: EXAMPLES[side] }),
          side in typed.changes && box.preview(),
        ),
      ),
      pinned(submit("Save")),
    ),
  );
}

/**
 * The table's rules as they are now: their version, a space, and their name.
 * @param {App} app
 */
function rulesOf({ table: { view } }) {
  return `${view.rules_version} ${view.rules}`;
}

/**
 * Sheets that say which edition they were written under, so that their numbers keep their meaning.
 * @param {App} app
 * @param {string} text
 * @param {string} rules As `rulesOf` gave them.
 */
function withItsRules({ table }, text, rules) {
  const name = rules.slice(rules.indexOf(" ") + 1);
  const canBeNamed = name in table.book.editions && text.trim() && !/^rules:/im.test(text);
  return canBeNamed ? `Rules: ${name}\n${text}` : text;
}
