// The GM's log. On the screen it is only words, and a tap on a line opens all that it offers.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { seqOf, undoneCount, undoPoint } from "../core/log.js";
import { cardOf, cardView } from "../table/cards.js";
import { logContents, logList, passageLine, workings } from "../table/log.js";
import { button, panel } from "../ui/widgets.js";
import { confirmUndo, undoingBackTo } from "./undo.js";

/** @param {App} app */
export function logPanel(app) {
  return panel(
    "The log",
    logList(app.table.log, (passage) => [
      h("p.grow.line", { onclick: () => openPassage(app, passage) }, passageLine(passage)),
      waitingButtons(app, passage),
    ]),
  );
}

/**
 * Here each line has its buttons, which a keyboard can reach.
 * @param {App} app
 */
export function openWholeLog(app) {
  const label = "Undo back to here";
  app.page.open("The whole log", () =>
    logContents(app, (passage) => {
      const point = undoPoint(passage);
      const onclick = () => confirmUndo(app, seqOf(point));
      return [
        waitingButtons(app, passage),
        point && h("button", { "aria-label": label, title: label, onclick }, "↶"),
      ];
    }),
  );
}

/**
 * @param {App} app
 * @param {Api.Entry[]} passage
 */
function openPassage(app, passage) {
  const [opening] = passage;
  const card = cardOf(opening);
  const point = undoPoint(app.table.log.filter(({ first }) => first === opening.first));
  const undoing = point && undoingBackTo(app, seqOf(point));
  app.page.open("In the log", (close) => [
    card ? cardView(app, card) : h("p", passageLine(passage)),
    workings(passage),
    undoing && [h("h3", "Undo back to here?"), undoing(close)],
  ]);
}

/**
 * What a line is waiting for: a secret roll to be revealed, or several undos to be redone.
 * @param {App} app
 * @param {Api.Entry[]} passage
 */
function waitingButtons(app, [entry]) {
  const { table } = app;
  const canReveal = entry.secret && (entry.roll || entry.throw) && !entry.revealed && !entry.undone;
  const canRedo =
    entry === table.log.at(-1) && entry.kind === "undo" && table.offered("redo").length > 0;
  const steps = canRedo ? undoneCount(table.log) : 0;
  return [
    canReveal && button("Reveal", () => app.act({ type: "reveal", seq: seqOf(entry) })),
    steps > 1 && button(`Redo all ${steps}`, () => app.act({ type: "redo", steps })),
  ];
}
