// Rolls that have been made, as they stay on the page.

/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { countedFace, faceOf } from "../dice/faces.js";
import { tag } from "../ui/widgets.js";
import { diceIn, droppedIn } from "./throws.js";

/** @param {Api.Entry} entry */
export function diceOf(entry) {
  const dice = diceIn(entry);
  const dropped = droppedIn(entry).map((die) => h("span.dropped-die", faceOf(die)));
  return dice.length > 0 && h("span.dice", dice.map(faceOf), dropped);
}

/**
 * How a roll's result is coloured and marked.
 * @param {Api.Entry | Api.AskView} rolled
 */
export function lookOf(rolled) {
  if (rolled.success) return { style: "good", mark: "✓" };
  const isPartial = "answered" in rolled ? rolled.partial : rolled.roll?.partial;
  return isPartial ? { style: "partial", mark: "≈" } : { style: "bad", mark: "✗" };
}

/** @param {Api.Entry | Api.AskView} rolled */
export function verdict(rolled) {
  const { style, mark } = lookOf(rolled);
  return h("b.verdict", { class: style }, `${mark}\u00a0${rolled.verdict}`);
}

/**
 * A roll in large type. Its verdict never appears without what it was for.
 * @param {App} app
 * @param {Api.Entry} entry
 */
export function result(app, entry) {
  const { told } = entry;
  if (!told) return null;
  const { view } = app.table;
  const named = view.me.gm || (view.me.characters ?? []).length > 1;
  const label = [named && entry.name, entry.label].filter(Boolean).join(", ");
  return h(
    "div.result",
    { key: `result ${entry.seq}`, class: lookOf(entry).style },
    h("div.dice", diceIn(entry).map(countedFace)),
    h(
      "div.grow",
      h(
        "p",
        verdict(entry),
        " ",
        h("b", { dir: "auto" }, label),
        " ",
        entry.typed && tag("real dice"),
        entry.secret && tag("secret"),
      ),
      h("p.working", h("b", told.arithmetic), `: ${told.reason} (${told.working})`),
    ),
  );
}
