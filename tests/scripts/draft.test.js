import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blankDraft,
  characterOf,
  draftOf,
  fightTraitsRequest,
  isDraft,
  NO_TRAIT,
  rebased,
} from "../../src/highfive/web/static/core/draft.js";

function built(...names) {
  const draft = blankDraft({
    starting_gear: { weapon: 4, armor: 1 },
    starting: [
      ["", 6],
      ["", 4],
      ["", 2],
      ["", -1],
    ],
  });
  for (const [index, name] of names.entries()) draft.rows[index].name = name;
  return draft;
}

function sheet(traits, more = {}) {
  const character = {
    name: "Moth",
    traits: Object.entries(traits).map(([name, target]) => ({ name, target })),
    ...more,
  };
  return draftOf({ character, fights_with: { attack: "Sword", defense: null, initiative: null } });
}

test("the server is told which parts of a fight were chosen, and which were left open", () => {
  const draft = { ...built("Sword", " Bow "), attack: "start 1", defense: NO_TRAIT };
  const { sheet, unchosen } = fightTraitsRequest(draft);
  assert.deepEqual(
    [sheet.uses, sheet.traits.length, unchosen],
    [{ attack: "Bow" }, 2, ["initiative"]],
  );
});

test("a draft keeps its own changes, and takes up those of a newer sheet", () => {
  const base = sheet({ Sword: 4, Riding: 2, Lore: 2 });
  const mine = structuredClone(base);
  mine.concept = "Mine";
  Object.assign(mine.rows[0], { name: "Sabre", target: 2 });
  mine.rows[1].target = 4;
  const newer = sheet({ Sword: 6, Riding: 2, Climbing: 2 }, { health: 12 });
  const merged = rebased(base, mine, newer);
  const { concept, health, traits, uses } = characterOf(
    merged,
    fightTraitsRequest(merged).sheet.uses,
  );
  assert.deepEqual([concept, health, uses], ["Mine", 12, { attack: "Sabre" }]);
  assert.deepEqual(
    traits.map(({ name, target }) => `${name} ${target}`),
    ["Sabre 6", "Riding 4", "Climbing 2"],
  );
});

test("only a whole draft is taken from storage", () => {
  const draft = built("Sword");
  assert.equal(isDraft(JSON.parse(JSON.stringify(draft))), true);
  for (const junk of [null, "draft", {}, { ...draft, rows: [null] }, { ...draft, name: 7 }]) {
    assert.equal(isDraft(junk), false);
  }
});
