// The GM's heroes and foes.

import { modifierBar, result, roll } from "./dice.js";
import { h } from "./dom.js";
import { edit, waysToMake } from "./editor.js";
import { figureCard, karmaButtons } from "./shared.js";
import { printLink, spendXp, traitList, vitals } from "./sheet.js";
import { act, find, redraw, table } from "./table.js";
import { button, check, dialog, draft, field, forget, form, input, list, number, panel, submit, upload } from "./widgets.js";

const cards = (figures) => list(figures.map((figure) => figureCard(figure, () => open(figure.id))));
const ids = (figures) => figures.map((figure) => figure.id);

export function castPanels() {
  const { heroes, foes, fight } = table.view;
  const aside = heroes.filter((hero) => fight && !fight.fighters.includes(hero.id));
  const shown = foes.filter((foe) => !foe.hidden), kept = foes.filter((foe) => foe.hidden);
  const fallen = shown.filter((foe) => foe.condition === "out");
  const addHero = () => dialog("Add a hero", ({ done, close }) => waysToMake(done, close));
  return [
    panel("Heroes",
      heroes.length ? cards(heroes.filter((hero) => !aside.includes(hero))) : h("p.quiet", "Players make their own when they join."),
      aside.length > 0 && h("details", h("summary", `Not in the fight (${aside.length})`), cards(aside)),
      h("p.row.even",
        heroes.length > 0 && [button("Heal everyone", () => act("heal_all")), button("Award XP", awardXp)],
        button("Add a hero", addHero))),
    panel("Foes",
      shown.length > 0 && [
        cards(shown),
        h("p.row.even",
          fallen.length > 0 && button("Clear the fallen", () => act("remove", { who: ids(fallen) })),
          !fight && shown.some((foe) => foe.condition !== "unhurt") && button("Heal foes", () => act("heal_all", { who: ids(shown) })),
          !fight && button("Put all away", () => act("show_foes", { who: ids(shown), shown: false }))),
      ],
      addFoes(),
      kept.length > 0 && h("details", { key: "kept" },
        h("summary", `Kept for later (${kept.length})`),
        h("div.stack", cards(kept), button("Bring them all in", () => act("show_foes", { who: ids(kept) }))))),
  ];
}

function addFoes() {
  const add = async (data, element) => {
    const fields = { text: data.get("foes"), file: await upload(data.get("file")), hidden: data.has("hidden") };
    if (!(await act("add_foes", fields))) return;
    forget("foes");
    redraw();
    element.reset();
  };
  return form(add,
    field("Add foes, one kind to a line", draft("textarea", "foes", { rows: 2, placeholder: "Goon x3: Attack *, Health 3", spellcheck: "false" })),
    h("div.row", submit("Add"), check("hidden", "Keep for later, unseen")),
    h("details", h("summary", "From a file"), input("file", { type: "file", "aria-label": "A file of foes" })));
}

function awardXp() {
  dialog("Award XP", ({ done }) => form(
    (data) => done("award_xp", { xp: Number(data.get("xp")), who: data.getAll("who") }),
    field("XP for each", number("xp", 2, { min: 1, required: true })),
    h("div.fields", { style: "--field: 9.5rem" },
      table.view.heroes.map((hero) => check("who", hero.name, { value: hero.id, checked: true }))),
    submit("Award it"),
  ));
}

/** Everything about one character: their numbers, their rolls and their place at the table. */
function open(who) {
  const state = { secret: false, was: {}, rolled: null };
  dialog(find(who).name, ({ done }) => {
    const figure = find(who), { foes, fight } = table.view;
    if (!figure) return null;
    const foe = foes.includes(figure), fighting = fight?.fighters.includes(who);
    const rollTrait = async (trait) => {
      const reply = await roll("roll", { who, trait, secret: state.secret });
      state.rolled = reply?.entries.find((entry) => entry.roll) ?? state.rolled;
      redraw();
    };
    return [
      vitals(figure, !foe),
      adjustForm(figure, foe, state.was, done),
      h("h3", "Roll for them"),
      state.rolled && result(state.rolled),
      figure.choice && karmaButtons(figure),
      traitList(figure, rollTrait),
      modifierBar(),
      !figure.hidden && check("secret", "In secret", { onchange: (event) => (state.secret = event.target.checked) }),
      figure.sheet.character.notes?.map((note) => h("p.quiet", note)),
      h("p.row.even",
        button("Edit", () => edit(who)),
        !foe && button("Spend XP", () => spendXp(who)),
        printLink("Print", `what=${foe ? "foes" : "heroes"}&who=${who}`),
        fight && !figure.hidden && button(fighting ? "Flee" : "Join the fight", () => act(fighting ? "flee" : "join_fight", { who })),
        foe && button(figure.hidden ? "Bring in" : "Keep for later", () => act("show_foes", { who: [who], shown: Boolean(figure.hidden) })),
        button("Remove", () => done("remove", { who: [who] }), "danger")),
    ];
  });
}

function adjustForm(figure, foe, was, done) {
  const labels = { health: "Health", ...(!foe && table.book.karma && { karma: "Karma" }), ...(!foe && { xp: "XP" }) };
  const save = async (data) => {
    const changed = Object.keys(was).filter((key) => Number(data.get(key)) !== was[key]);
    const fields = Object.fromEntries(changed.map((key) => [key, Number(data.get(key))]));
    if (await done("adjust", { who: figure.id, note: data.get("note"), was, ...fields })) return;
    for (const key of changed) was[key] = find(figure.id)?.[key];
  };
  return form(save,
    h("div.fields", { style: "--field: 4.5rem" }, Object.entries(labels).map(([key, label]) =>
      field(label, number(key, figure[key], { min: 0, required: true, oninput: () => (was[key] ??= figure[key]) })))),
    h("div.trait-row",
      field("Note, which players see", input("note", { value: figure.note, maxlength: 80, placeholder: "stunned" })),
      submit("Save")));
}
