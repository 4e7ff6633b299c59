import assert from "node:assert/strict";
import { test } from "node:test";
import {
  extended,
  firstChanged,
  passagesOf,
  storyOfPassage,
  takenBack,
  undoneCount,
  undoPoint,
} from "../../src/highfive/web/static/core/log.js";

const roll = (who, step) => ({ kind: "roll", who, fact: { type: "rolled", step } });
const karma = (id, type) => ({ kind: "karma", fact: { type, who: { id } } });
const DAMAGE = { kind: "damage", fact: { type: "damage_dealt" } };
const ROUND = { kind: "round", fact: { type: "round_began" } };

/** A log of these actions, each a list of entries. */
function logOf(...actions) {
  const log = [];
  for (const action of actions) {
    const first = log.length + 1;
    for (const entry of action) log.push({ ...entry, seq: log.length + 1, first, undoable: true });
  }
  return log;
}

const seqs = (log) => log.map(({ seq }) => seq);

test("an attack is one passage with its reroll, dodge and damage, however many taps it took", () => {
  const log = logOf(
    [roll("ann", "attack")],
    [karma("ann", "karma_spent"), roll("ann", "attack"), roll("ogre", "dodge")],
    [DAMAGE, ROUND],
    [roll("ogre", "attack"), roll("imp", "attack"), roll("ann", "dodge")],
    [roll("bo")],
    [karma("ann", "failure_accepted")],
  );
  const passages = passagesOf(log);
  assert.deepEqual(passages.map(seqs), [[1, 2, 3, 4, 5], [6], [7], [8, 9], [10], [11]]);
  assert.deepEqual(
    passages.map((passage) => undoPoint(passage)?.seq),
    [1, undefined, 7, undefined, 10, 11],
  );
});

test("entries without facts stay as they were written", () => {
  assert.equal(passagesOf([{ kind: "roll" }, { kind: "damage" }]).length, 2);
});

test("newer entries take the place of those that they overlap", () => {
  const played = logOf([roll("ann")], [roll("bo"), ROUND]);
  const fresh = [
    { seq: 3, undone: true },
    { seq: 4, undoes: [3, 3] },
  ];
  const log = extended(played, fresh);
  assert.deepEqual(
    [seqs(log), seqs(takenBack(log, 1)), undoneCount(log)],
    [[1, 2, 3, 4], [1, 2], 1],
  );
  assert.deepEqual([firstChanged(played), firstChanged(fresh)], [Infinity, 3]);
  assert.equal(undoneCount([...log, { seq: 5, redoes: [3, 3] }]), 0);
});

test("a passage tells the roll that stood, and not the one that Karma replaced", () => {
  const passage = [
    { ...roll("ann"), story: "Ann fails." },
    { ...karma("ann", "karma_spent"), text: "Ann rerolls." },
    { ...roll("ann"), story: "Ann succeeds." },
  ];
  assert.equal(storyOfPassage(passage), "Ann rerolls. Ann succeeds.");
});
