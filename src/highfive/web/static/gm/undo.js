// Undo and redo.

/** @import { App } from "../table/app.js" */
/** @import { DialogContents } from "../ui/dialog.js" */
import { h } from "../core/dom.js";
import { passagesOf, seqOf, storyOf, storyOfPassage, takenBack } from "../core/log.js";
import { choose } from "../table/options.js";
import { button, pinned } from "../ui/widgets.js";

const HINT_LENGTH = 28;

/** @param {App} app */
export function undoButtons(app) {
  const { table } = app;
  const [undo] = table.offered("undo");
  const [redo] = table.offered("redo");
  const latest = table.screen.undo;
  function onclick() {
    // A player may have made a hero a moment ago, while the GM was looking at something else.
    if (latest?.fact?.type === "heroes_added") confirmUndo(app, seqOf(latest));
    else choose(app, undo);
  }
  // The row ends at the right, so a Redo that appears on its left moves nothing else.
  return [
    redo && button("↷ Redo", () => choose(app, redo)),
    h(
      "button.undo",
      { key: "undo", disabled: !undo, onclick, title: latest && storyOf(latest) },
      "↶ Undo",
      latest && h("small", shortened(storyOf(latest))),
    ),
  ];
}

/** @param {string} text */
function shortened(text) {
  if (text.length <= HINT_LENGTH) return text;
  return `${text.slice(0, text.lastIndexOf(" ", HINT_LENGTH) + 1).trim()}…`;
}

/**
 * @param {App} app
 * @param {number} seq
 */
export function confirmUndo(app, seq) {
  app.page.open("Undo back to here?", undoingBackTo(app, seq));
}

/**
 * All that an undo back to an entry would take back, over the button that does it.
 * @param {App} app
 * @param {number} seq
 * @returns {DialogContents}
 */
export function undoingBackTo(app, seq) {
  // The list stays as it was first shown, and `latest` has the undo refused if play goes on.
  const latest = app.table.screen.undo?.seq;
  const items = passagesOf(takenBack(app.table.log, seq)).map((passage) => ({
    story: storyOfPassage(passage),
    losesHero: passage.some((entry) => entry.fact?.type === "heroes_added"),
  }));
  return (close) => [
    h("p", "This takes back:"),
    h(
      "ol.taken-back",
      items.map(({ story, losesHero }) =>
        h(
          "li",
          { class: losesHero && "alert" },
          story,
          losesHero && h("b", " This removes the hero."),
        ),
      ),
    ),
    pinned(
      h("p.quiet", "Redo brings it back, until play goes on."),
      button(
        "Undo it all",
        () => app.act({ type: "undo", back_to: seq, latest }, close),
        "primary",
      ),
    ),
  ];
}
