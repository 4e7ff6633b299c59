// The short rules.

/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { figuresTable } from "../ui/widgets.js";
import { diceOf, verdict } from "./dice.js";
import { printLink } from "./files.js";

/** @param {App} app */
export function showRules(app) {
  const { table, page } = app;
  page.open("How to play", () => {
    const {
      reference: [first, ...rest],
      ladder,
      credit,
      examples,
    } = table.book;
    const rungs = ladder
      .map((target) => table.aim(target))
      .map((aim) => [aim.label, aim.needs, aim.percent]);
    return h(
      "div.stack.reference",
      section(first),
      examples.map(example),
      figuresTable(["Rating", "Needs", "Chance"], rungs),
      rest.map(section),
      h("p.quiet", credit),
      printLink(app, "Print the rules", "what=reference"),
    );
  });
}

/** @param {Api.Section} section */
function section({ heading, lines }) {
  return h(
    "section",
    h("h3", heading),
    h(
      "ul",
      lines.map((line) => h("li", line)),
    ),
  );
}

/** @param {Api.Entry} entry */
function example(entry) {
  const { roll, told } = entry;
  if (!roll || !told) return null;
  return h(
    "p.worked",
    diceOf(entry),
    h(
      "span",
      h("b", told.arithmetic),
      " ",
      verdict(entry),
      h("small", `${told.working}: ${told.reason}`),
    ),
  );
}
