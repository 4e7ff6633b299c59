// Small pieces of page.

/** @import { Child, Children, Handler } from "../core/dom.js" */
import { h } from "../core/dom.js";

/**
 * @param {string} title
 * @param {Children} children
 */
export function panel(title, ...children) {
  return h("section.panel", { key: title }, h("h2", { dir: "auto" }, title), children);
}

/**
 * @param {string} label
 * @param {Handler} onclick
 * @param {string} [style] Classes, such as "primary big".
 */
export function button(label, onclick, style) {
  return h("button", { onclick, class: style, key: label }, label);
}

/**
 * Buttons that share a row evenly, and wrap.
 * @param {Children} buttons
 */
export function buttonRow(...buttons) {
  return h("div.row.even", buttons);
}

/**
 * A row of buttons, of which one is chosen.
 * @template {string} Value
 * @param {[Value, string][]} choices Each with its label.
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function tabs(choices, chosen, choose) {
  const buttons = choices.map(([value, label]) =>
    h("button", { "aria-pressed": value === chosen, onclick: () => choose(value) }, label),
  );
  return h("div.row.even.tabs", { key: "tabs" }, buttons);
}

/** @param {Element[]} items */
export function list(items) {
  return h(
    "ul.plain",
    items.map((item) => h("li", { key: item.getAttribute("key") }, item)),
  );
}

/**
 * @param {string} text
 * @param {string} [style]
 */
export function tag(text, style) {
  return h("span.tag", { class: style }, text);
}

/**
 * A name that a user typed, which may run right to left.
 * @param {string} name
 */
export function boldName(name) {
  return h("b", h("bdi", name));
}

/**
 * Something that stays folded away until it is asked for.
 * @param {string} summary
 * @param {Children} children
 */
export function folded(summary, ...children) {
  return h("details", h("summary", summary), h("div.stack", children));
}

/**
 * A table whose first column names its rows.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function figuresTable(headings, rows) {
  const head = h(
    "tr",
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", cell)),
    ),
  );
  return h("table.figures", head, body);
}

/**
 * The foot of a dialog, which stays in sight while the rest scrolls.
 * @param {Children} children
 */
export function pinned(...children) {
  return h("div.stack.pinned", { key: "pinned" }, children);
}
