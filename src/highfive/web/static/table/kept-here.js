// What a table says in the browser edition: how it is kept, and that no other phone can join it.

/** @import { App } from "./app.js" */
import { Client } from "../core/client.js";
import { h } from "../core/dom.js";
import { campaignHere } from "../core/pages.js";
import { isNumber } from "../core/storage.js";
import { inBrowser, keeping } from "../core/transport.js";
import {
  downloadCampaign,
  downloadedAt,
  lastDownloaded,
  storageNotice,
} from "../ui/downloading.js";
import { outsideLink } from "../ui/links.js";
import { button, buttonRow, panel } from "../ui/widgets.js";

/** After this long with no play, the evening is taken to be over. */
const QUIET_MS = 20 * 60 * 1000;

/** @param {App} app */
export async function downloadThisCampaign(app) {
  const campaign = { id: campaignHere(), name: app.table.view.name };
  await app.attempt(() => downloadCampaign(new Client(null, "/"), campaign));
  app.page.redraw();
}

/** @param {App} app */
export function keptHerePanel(app) {
  return panel(
    "On this device",
    keeping() !== "none" && storageNotice(), // Otherwise `keepingAlert` has said so.
    h("p.quiet", `${lastDownloaded(campaignHere())}.`),
    buttonRow(
      button("Download a copy", () => downloadThisCampaign(app)),
      h("a.button", { href: "home.html" }, "Your campaigns"),
      h("a.button", { href: "./" }, "Front page"),
    ),
  );
}

/**
 * For the top of a page: that nothing is being saved, or that an evening has yet to be downloaded.
 * @param {App} app
 */
export function keepingAlert(app) {
  if (!inBrowser()) return null;
  const download = button("Download a copy", () => downloadThisCampaign(app), "primary");
  if (keeping() === "none") return h("div.stack", { key: "keeping" }, storageNotice(), download);

  const { table, memory, page } = app;
  const played = Date.parse(table.log.at(-1)?.at ?? "");
  const settled = Math.max(
    downloadedAt(campaignHere()) ?? 0,
    memory.recall("download put off", isNumber) ?? 0,
  );
  const isDue = table.view.heroes.length > 0 && played > settled && Date.now() - played > QUIET_MS;
  if (!isDue) return null;
  function putOff() {
    memory.remember("download put off", Date.now());
    page.redraw();
  }
  return h(
    "div.stack.warning",
    { key: "keeping" },
    h("p", "Your last game is only in this browser, and browsers do delete sites’ data."),
    buttonRow(download, button("Not now", putOff)),
  );
}

/**
 * This stands where the join code would be.
 * @param {App} app
 */
export function noJoining(app) {
  return [
    h(
      "p",
      "Other phones cannot join a table that runs in a browser, so everyone plays on this device.",
    ),
    button("Play with everyone’s phones", () => openProgramSteps(app)),
  ];
}

/** @param {App} app */
function openProgramSteps(app) {
  const { program } = document.body.dataset;
  const where = program
    ? outsideLink("a", program, "Get the High Five program")
    : "Get the High Five program from this project’s Releases";
  app.page.open("With everyone’s phones", () => [
    h("p", "That takes the free program, on a Windows, Mac or Linux computer."),
    h(
      "ol",
      h("li", where, ", and double-click it."),
      h("li", "Download this campaign, and drop the file on the program’s page."),
      h("li", "Players scan its QR code."),
    ),
    button("Download a copy", () => downloadThisCampaign(app), "primary"),
  ]);
}
