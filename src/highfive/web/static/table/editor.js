// The fields of a sheet that is being edited.

/** @import { Draft, Role, Row, TextField } from "../core/draft.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { NO_TRAIT, namedRows, ROLES, rowOf } from "../core/draft.js";
import { spoken } from "../core/stars.js";
import { bound, enterMovesOn, field, input, numberInput, select, textarea } from "../ui/forms.js";
import { button, folded } from "../ui/widgets.js";

/** @typedef {Api.FightTraits["fights_with"] | null} FightsWith Null until it is known. */

const ROLE_LABELS = {
  attack: "Attacks with",
  defense: "Dodges with",
  initiative: "Initiative with",
};
const NOTHING = "Nothing special";

/**
 * @param {App} app
 * @param {Draft} draft The fields change it in place.
 * @param {FightsWith} fightsWith
 * @param {boolean} needsTrait
 * @param {() => void} onChange
 */
export function editorFields(app, draft, fightsWith, needsTrait, onChange) {
  const { book } = app.table;
  const named = namedRows(draft);

  /**
   * The key of the row that was picked for a part of a fight, or else of the one that fills it.
   * @param {Role} role
   */
  function keyFor(role) {
    const picked = named.find((row) => row.key === draft[role]);
    return (picked ?? named.find((row) => row.name.trim() === fightsWith?.[role]))?.key ?? NO_TRAIT;
  }

  /** @param {TextField} name */
  function bind(name, shown = draft[name]) {
    return bound(shown, (text) => {
      draft[name] = text;
      onChange();
    });
  }

  function addRow() {
    draft.rows.push(
      rowOf(`new ${Date.now()} ${draft.rows.length}`, { name: "", target: book.new_trait_price }),
    );
    onChange();
  }

  /** @type {[string, string][]} */
  const choices = named.map((row) => [row.key, row.name]);
  const rows = draft.rows.map((row, index) =>
    traitRow(app, row, index, needsTrait && index === 0 && !named.length, onChange),
  );
  return h(
    "div.stack",
    { key: "fields", onkeydown: enterMovesOn },
    field("Name", input("name", { required: true, maxlength: 200, ...bind("name") })),
    field("Who they are, in a few words", input("concept", bind("concept"))),
    h("fieldset.stack", h("legend", "Traits, in your own words. Empty ones are left out."), rows),
    h(
      "datalist",
      { id: "suggestions" },
      book.suggestions.map((value) => h("option", { value })),
    ),
    button("Add a trait", addRow),
    h(
      "div.fields",
      ROLES.map((role) =>
        field(
          ROLE_LABELS[role],
          select(role, [[NO_TRAIT, NOTHING], ...choices], bind(role, keyFor(role))),
        ),
      ),
    ),
    h(
      "div.fields",
      { style: "--field: 4.5rem" },
      field(
        "Full health",
        numberInput("health", { min: 1, placeholder: book.health, ...bind("health") }),
      ),
      field("Weapon", numberInput("weapon", bind("weapon"))),
      field("Armor", numberInput("armor", { min: 0, ...bind("armor") })),
    ),
    folded(
      "Descriptions and notes",
      named.map((row) =>
        field(row.name, input(`about ${row.key}`, bindRow(row, "description", onChange))),
      ),
      field("Notes", textarea("notes", { rows: 3, ...bind("notes") })),
    ),
  );
}

/**
 * @param {Row} row
 * @param {"name" | "description"} name
 * @param {() => void} onChange
 */
function bindRow(row, name, onChange) {
  return bound(row[name], (text) => {
    row[name] = text;
    onChange();
  });
}

/**
 * @param {App} app
 * @param {Row} row
 * @param {number} index
 * @param {boolean} required
 * @param {() => void} onChange
 */
function traitRow({ table }, row, index, required, onChange) {
  const targets = table.book.trait_targets;
  const fits = targets.includes(row.target);
  /** @type {[string | number, string][]} */
  const ratings = [...targets].reverse().map((target) => [target, table.aim(target).label]);
  if (!fits) ratings.unshift(["", "Pick one"]);
  const rating = bound(fits ? row.target : "", (text) => {
    row.target = Number(text);
    onChange();
  });
  const hint = row.target < 0 ? "What you are bad at" : (["Best at", "Good at"][index] ?? "Also");
  return h(
    "div.trait-row",
    { key: row.key },
    input(`trait ${row.key}`, {
      required,
      list: "suggestions",
      maxlength: 200,
      placeholder: `${hint}…`,
      "aria-label": `Trait ${index + 1}, ${spoken(table.aim(row.target).label)}`,
      ...bindRow(row, "name", onChange),
    }),
    select(`rating ${row.key}`, ratings, {
      required: Boolean(row.name.trim()),
      "aria-label": `Rating of trait ${index + 1}`,
      ...rating,
    }),
  );
}

/**
 * The fight traits in a line, to stand beside Save while their fields are scrolled out of sight.
 * @param {FightsWith} fightsWith
 */
export function fightSummary(fightsWith) {
  const nameOf = (/** @type {Role} */ role) =>
    h("b", h("bdi", fightsWith ? (fightsWith[role] ?? NOTHING.toLowerCase()) : "…"));
  return h(
    "p.quiet",
    `${ROLE_LABELS.attack} `,
    nameOf("attack"),
    `. ${ROLE_LABELS.defense} `,
    nameOf("defense"),
    ".",
  );
}
