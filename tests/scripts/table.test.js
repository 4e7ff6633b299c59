import assert from "node:assert/strict";
import { test } from "node:test";
import { wounded } from "../../src/highfive/web/static/core/cast.js";
import { matching } from "../../src/highfive/web/static/table/commands.js";

test("a wound moves a hero's health, and only a foe's condition", () => {
  const view = { heroes: [{ id: "h", health: 4 }], foes: [{ id: "f" }] };
  const hit = (id, damage, out) => ({
    fact: { type: "damage_dealt", against: { id }, damage, out },
  });
  const after = [hit("h", 3), hit("f", 2), hit("h", 5, true)].reduce(wounded, view);
  assert.deepEqual(after.heroes, [{ id: "h", health: 0, condition: "out" }]);
  assert.deepEqual(after.foes, [{ id: "f", health: undefined, condition: "hurt" }]);
  assert.equal(wounded(view, hit("h", 0)), view);
});

test("a command is found by the starts of its words, and by its label first", () => {
  const commands = [{ label: "Throw dice", words: "roll" }, { label: "Call a roll" }];
  const found = (query) => matching(commands, query).map(({ label }) => label);
  assert.deepEqual(found("ROL"), ["Call a roll", "Throw dice"]);
  assert.deepEqual(found("dice, roll"), ["Throw dice"]);
  assert.deepEqual([found("oll"), found(" ? ")], [[], []]);
});
