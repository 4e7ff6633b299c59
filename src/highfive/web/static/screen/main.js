// The shared screen, for a TV. It shows what every player knows, and can change nothing.

import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { App } from "../table/app.js";
import { Invite, joinCode } from "../table/invite.js";
import { effectSwitch } from "../table/own-dice.js";
import { panel } from "../ui/widgets.js";
import { fitBoxes, fitted } from "./fit.js";
import { followLink } from "./link.js";
import { castPanels, lastRoll, stage, turn } from "./parts.js";
import { tellInTurn } from "./telling.js";

/**
 * @param {App} app
 * @param {Invite} invite
 */
function contents(app, invite) {
  const { client, table } = app;
  if (!client.token) return notice("This link has been revoked, or is not for this table");
  if (!table.loaded) return notice("Finding the table…", "");
  const roll = lastRoll(app);
  return h(
    "main.tv",
    { class: !roll && "no-roll" },
    fitted("turn", turn(app)),
    stage(app),
    fitted("everyone", castPanels(app)),
    roll && fitted("last-roll", roll),
    h("div.sound", { key: "sound" }, effectSwitch(app, "sound", "Sound")),
    !inBrowser() && fitted("joining", joinCode(invite)),
  );
}

/** @param {string} title */
function notice(title, advice = "Ask the GM for a new link to the shared screen.") {
  return h("main.narrow.notice", panel(title, advice && h("p", advice)));
}

async function start() {
  const app = new App("screen");
  const invite = new Invite(app);
  app.leadUp = (fresh) => tellInTurn(app, fresh);
  addEventListener("hashchange", () => followLink(app));
  addEventListener("resize", fitBoxes);
  document.addEventListener("load", fitBoxes, true); // a picture's size is known only then
  await followLink(app);
  app.start(() => {
    queueMicrotask(fitBoxes);
    return contents(app, invite);
  });
}

start();
