// The bar across the top of the GM's screen, and its More menu.

/** @import { Invitation } from "./invitation.js" */
/** @import { Prep } from "./prep/prep.js" */
import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { commandButton } from "../table/commands.js";
import { button, buttonRow, folded } from "../ui/widgets.js";
import { menu } from "./commands.js";
import { openGmFind } from "./finding.js";
import { openPrep } from "./prep/list.js";
import { openSeats } from "./seats.js";
import { undoButtons } from "./undo.js";

/**
 * @param {Prep} prep
 * @param {Invitation} invitation
 */
export function masthead(prep, invitation) {
  const { app } = prep;
  const { view, screen } = app.table;
  return h(
    "header.masthead.seated",
    h(
      "h1",
      h("span.logo", "High Five"),
      h("span", h("bdi", view.name), " ", h("small", view.rules)),
    ),
    h(
      "nav",
      { "aria-label": "The table" },
      undoButtons(app),
      view.ready &&
        h(
          "button.search",
          { key: "find", onclick: () => openGmFind(prep, invitation), "aria-keyshortcuts": "/" },
          h("span", "Find", h("span.wide", " or do anything")),
          h("kbd.wide", { "aria-hidden": true }, "/"),
        ),
      h(
        "button",
        { key: "players", onclick: () => openSeats(app, invitation) },
        inBrowser() ? "Players" : `Players (${screen.seats.length})`,
        !inBrowser() && h("small", screen.code),
      ),
      view.ready && button("Prep", () => openPrep(prep)),
      button("More", () => openMore(prep, invitation)),
    ),
  );
}

/**
 * @param {Prep} prep
 * @param {Invitation} invitation
 */
function openMore(prep, invitation) {
  prep.app.page.open("More", (close) =>
    menu(prep, invitation).map(({ heading, commands, areFiles }) => {
      if (areFiles) return folded(heading, buttonRow(commands.map((each) => commandButton(each))));
      const buttons = commands.map((each) => commandButton(each, { before: close }));
      return h("section.menu", h("h3", heading), buttonRow(buttons));
    }),
  );
}
