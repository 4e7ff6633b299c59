import assert from "node:assert/strict";
import { test } from "node:test";
import { NoAnswer, Refusal } from "../../src/highfive/web/static/core/client.js";
import { withSidesKept } from "../../src/highfive/web/static/lab/history.js";
import { explain } from "../../src/highfive/web/static/lab/requests.js";

test("Back restores the rules and earlier sides, and empties no side", () => {
  const earlier = { doubles: "plain", heroes: "Ann", foes: " " };
  const now = { dodges: "2", heroes: "Bob", foes: "Rat" };
  assert.deepEqual(withSidesKept(earlier, now), { doubles: "plain", heroes: "Ann", foes: "Rat" });
});

test("only a lost or busy server is tried again, and a script's fault is never blamed on it", () => {
  assert.equal(explain(new NoAnswer()).passing, true);
  assert.equal(explain(new Refusal({ error: "Busy.", code: "too_fast" })).passing, true);
  assert.equal(explain(new Refusal({ error: "Too long.", code: "limit" })).passing, false);
  assert.throws(() => explain(new TypeError("ours")), TypeError);
});

test("a side that Back keeps also keeps the rules that it was typed for", () => {
  const now = { unit: "target", foes: "Rat: Attack 4", foes_rules: "unit=target" };
  assert.deepEqual(withSidesKept({}, now), { foes: now.foes, foes_rules: now.foes_rules });
});
