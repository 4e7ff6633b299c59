// Making a hero, in any of four ways, and editing a sheet.

import { aim } from "./dice.js";
import { h, spoken } from "./dom.js";
import { whole } from "./sheet.js";
import { recall, remember, tokenKey } from "./storage.js";
import { redraw, table } from "./table.js";
import { button, dialog, draft, field, forget, form, input, list, name, number, select, submit, upload } from "./widgets.js";

const ROLES = { attack: "Attacks with", defense: "Dodges with", initiative: "Initiative with" };

/** The ways to get a hero. `send` sends an action. */
export function waysToMake(send, after) {
  const present = new Set(table.view.heroes.map((hero) => hero.name));
  const ready = table.book.ready_heroes.filter((hero) => !present.has(hero.name));
  return [
    h("div.fields", { style: "--field: 8.5rem" },
      button("Random superhero", () => send("random_hero", { genre: "superhero" }), "big"),
      button("Random fantasy hero", () => send("random_hero", { genre: "fantasy" }), "big"),
      button("Make my own", () => build(after), "big"),
      button("Paste or upload", () => paste(after), "big")),
    ready.length > 0 && h("details", h("summary", "Ready-made heroes"), list(ready.map((hero) =>
      heroButton(hero, () => send("ready_hero", { genre: hero.genre, name: hero.name }))))),
  ];
}

export const heroButton = (hero, onclick) =>
  h("button.trait", { onclick, key: hero.name }, h("span.grow", name(hero.name), h("small", hero.concept)));

function paste(after) {
  dialog("Paste or upload a sheet", ({ done }) => form(
    async (data) => {
      const fields = { text: data.get("sheet"), file: await upload(data.get("file")), pick: data.get("pick") };
      if (!(await done("paste_hero", fields))) return;
      forget("sheet");
      after?.();
    },
    field("The sheet, as you keep it", draft("textarea", "sheet", { rows: 7, placeholder: "Kestrel\nAttack ***\nForgery *\nWeakness: Deep Water" })),
    field("Or its file: text, Markdown, CSV or JSON", input("file", { type: "file" })),
    field("If it holds several heroes, which one?", input("pick")),
    submit("Bring in this hero"),
  ));
}

function build(after) {
  const traits = table.book.starting.map(([name, target]) => ({ name, target }));
  // Armed like a ready hero, and fighting with the two best traits until told otherwise.
  const character = { name: "", traits, weapon: 4, armor: 1 };
  editor("Make a hero", null, { ...character, uses: { attack: 0, defense: 1 } }, async (done, sheet) => {
    const reply = await done("new_hero", { sheet });
    if (reply) after?.();
    return reply;
  });
}

export function edit(who) {
  const { character, revision, fights_with } = whole(who).sheet;
  const place = (trait) => character.traits?.findIndex(({ name }) => name === trait) ?? -1;
  const uses = Object.fromEntries(Object.entries(fights_with).map(([role, trait]) => [role, place(trait)]));
  editor(`Edit ${character.name}`, who, { ...character, uses, revision }, (done, sheet) =>
    done("edit", { who, revision: whole(who)?.sheet.revision, sheet }));
}

/** What is typed is kept until it is saved, so neither a reload nor a refusal loses it. */
function editor(title, who, fresh, save) {
  const stored = tokenKey(`draft:sheet:${who}`);
  const work = recall(stored) ?? JSON.parse(JSON.stringify({ traits: [], ...fresh }));
  const overtaken = () => who && whole(who)?.sheet?.revision !== work.revision;
  const bound = (object, property, read = (text) => text) => ({
    oninput(event) {
      object[property] = read(event.target.value);
      remember(stored, work);
      redraw();
    },
  });
  const numeric = (text) => (text === "" ? undefined : Number(text));
  const ratings = table.book.trait_targets.map((target) => [target, aim(target).label]).reverse();
  const hint = ({ target }, index) =>
    target < 0 ? "What you are bad at" : ["Best at", "Good at"][index] ?? "Also";
  const row = (trait, index) => h("div.trait-row",
    input(`trait${index}`, {
      value: trait.name, list: "suggestions", maxlength: 200, placeholder: `${hint(trait, index)}…`,
      "aria-label": `Trait ${index + 1}, ${spoken(aim(trait.target).label)}`, ...bound(trait, "name"),
    }),
    select(`rating${index}`, ratings, trait.target, { "aria-label": `Rating of trait ${index + 1}`, ...bound(trait, "target", Number) }));
  const named = () => work.traits.map((trait, index) => [index, trait.name.trim()]).filter(([, text]) => text);

  dialog(title, ({ done, close }) => form(
    async () => (await save(done, finished(work))) && remember(stored, undefined),
    field("Name", input("name", { value: work.name, required: true, maxlength: 200, ...bound(work, "name") })),
    field("Who they are, in a few words", input("concept", { value: work.concept, ...bound(work, "concept") })),
    h("fieldset.stack", h("legend", "Traits, in your own words. Empty ones are left out."), work.traits.map(row)),
    h("datalist", { id: "suggestions" }, table.book.suggestions.map((value) => h("option", { value }))),
    button("Add a trait", () => {
      work.traits.push({ name: "", target: aim(0, 1).target });
      redraw();
    }),
    h("div.fields", Object.entries(ROLES).map(([role, label]) =>
      field(label, select(role, [[-1, "Nothing special"], ...named()], work.uses[role], bound(work.uses, role, Number))))),
    h("div.fields", { style: "--field: 5rem" },
      field("Full health", number("health", work.health, { min: 1, placeholder: table.book.health, ...bound(work, "health", numeric) })),
      field("Weapon", number("weapon", work.weapon ?? 0, bound(work, "weapon", numeric))),
      field("Armor", number("armor", work.armor ?? 0, { min: 0, ...bound(work, "armor", numeric) }))),
    h("details", h("summary", "Descriptions and notes"), h("div.stack",
      named().map(([index, text]) => field(text,
        input(`about${index}`, { value: work.traits[index].description, ...bound(work.traits[index], "description") }))),
      field("Notes", h("textarea", { name: "notes", rows: 3, ...bound(work, "notes", (text) => text.split("\n")) }, work.notes?.join("\n"))))),
    h("div.stack.save",
      overtaken() && h("p.warning", { role: "alert" }, "This sheet has changed since you began. The log says how."),
      h("p.row.even",
        recall(stored) && button("Discard", () => (remember(stored, undefined), close())),
        submit(overtaken() ? "Save mine over it" : "Save", { key: "save" }))),
  ));
}

function finished({ revision, ...work }) {
  const uses = Object.entries(work.uses).map(([role, index]) => [role, work.traits[index]?.name.trim()]);
  return {
    ...work,
    traits: work.traits.filter((trait) => trait.name.trim()),
    uses: Object.fromEntries(uses.filter(([role, trait]) => trait && trait.toLowerCase() !== role)),
  };
}
