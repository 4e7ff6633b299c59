// The bar across the top of the GM's screen, and its More menu.

/** @import { Children } from "../core/dom.js" */
/** @import { App } from "../table/app.js" */
/** @import { Invitation } from "./invitation.js" */
/** @import { Prep } from "./prep/prep.js" */
import { h } from "../core/dom.js";
import { homeLink } from "../core/home.js";
import { pageAddress } from "../core/pages.js";
import { inBrowser } from "../core/transport.js";
import { download, printLink } from "../table/files.js";
import { downloadThisCampaign } from "../table/kept-here.js";
import { showRules } from "../table/reference.js";
import { field, input } from "../ui/forms.js";
import { button, buttonRow, folded } from "../ui/widgets.js";
import { openGmFind } from "./finding.js";
import { openPrep } from "./prep/list.js";
import { openSeats } from "./seats.js";
import { openSettings } from "./settings.js";
import { openSharedScreen } from "./shared-screen.js";
import { undoButtons } from "./undo.js";

const SHEET_SUFFIXES = { text: "txt", json: "json", csv: "csv" };

/**
 * @param {App} app
 * @param {Invitation} invitation
 * @param {Prep} prep
 */
export function masthead(app, invitation, prep) {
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
      h(
        "button",
        { key: "players", onclick: () => openSeats(app, invitation) },
        inBrowser() ? "Players" : `Players (${screen.seats.length})`,
        !inBrowser() && h("small", screen.code),
      ),
      view.ready && button("Prep", () => openPrep(prep)),
      view.ready && button("Find", () => openGmFind(prep)),
      button("Rules", () => showRules(app)),
      button("More", () => openMenu(app, invitation)),
    ),
  );
}

/**
 * @param {App} app
 * @param {"heroes" | "foes"} what
 */
function sheetButtons(app, what) {
  const buttons = Object.entries(SHEET_SUFFIXES).map(([format, suffix]) => {
    const name = `${what}.${suffix}`;
    return button(name, () => download(app, "sheets", name, { what, format }));
  });
  return buttonRow(buttons);
}

/**
 * @param {string} heading
 * @param {Children} buttons
 */
function group(heading, ...buttons) {
  return [h("h3", heading), buttonRow(buttons)];
}

/**
 * @param {App} app
 * @param {Invitation} invitation
 */
function openMenu(app, invitation) {
  let token = "";

  async function makeLink() {
    const made = await app.attempt(() => app.client.post("gm-link", {}));
    if (made) token = /** @type {Api.Joined} */ (made).token;
    app.page.redraw();
  }

  function linkField() {
    const address = invitation.chosen()?.address;
    const page = address ? `${address}/gm` : new URL("gm", location.href);
    const link = input("link", { readonly: true, value: `${page}#token=${token}` });
    return field("To run the game from your phone, open this on it. Keep it from players.", link);
  }

  const home = homeLink();
  app.page.open("More", (close) => [
    home &&
      h(
        "a.button",
        { href: home },
        inBrowser() ? "Your campaigns" : "Your campaigns, backups and Quit",
      ),
    group(
      "This campaign",
      button("Settings", () => {
        close();
        openSettings(app);
      }),
      button("Shared screen", () => openSharedScreen(app, invitation)),
      h(
        "a.button",
        { href: pageAddress("lab", { rules: app.table.book.house_rules }), target: "_blank" },
        "The odds lab",
      ),
    ),
    group(
      "Print",
      printLink(app, "Heroes", "what=heroes"),
      printLink(app, "Foe cards", "what=foes"),
      printLink(app, "A blank sheet", "what=blank"),
      printLink(app, "The rules", "what=reference"),
    ),
    group(
      "Download, secrets included",
      button("The whole campaign", () =>
        inBrowser() ? downloadThisCampaign(app) : download(app, "export", "campaign.json"),
      ),
      button("Log as Markdown", () => download(app, "log.md")),
      button("Log as CSV", () => download(app, "log.csv")),
    ),
    folded(
      "Heroes and foes as sheet files",
      sheetButtons(app, "heroes"),
      sheetButtons(app, "foes"),
    ),
    !inBrowser() &&
      folded(
        "GM links",
        token ? linkField() : button("Make a link for another device", makeLink),
        button(
          "Revoke every other GM link",
          () => app.act({ type: "revoke_tokens" }, close),
          "danger",
        ),
      ),
  ]);
}
