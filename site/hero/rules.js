// Which game the hero is for.

/** @import { App } from "../table/app.js" */
import { Client } from "../core/client.js";
import { h } from "../core/dom.js";
import { campaignHere } from "../core/pages.js";
import { sitAt } from "../shell/campaigns.js";
import { randomId } from "../shell/requests.js";

/** @param {App} app */
export function rulesLine(app) {
  const change = h("button.link", { onclick: () => openEditions(app) }, "Change the game");
  return h("p.quiet", `The rules are ${app.table.view.rules}. `, change);
}

/** @param {App} app */
function openEditions(app) {
  app.page.open("Which game?", (close) =>
    Object.entries(app.table.book.editions).map(([edition, about]) => {
      async function onclick() {
        if (await app.attempt(() => playBy(edition))) close();
      }
      const props = { key: edition, onclick, "aria-pressed": edition === app.table.view.rules };
      return h("button.trait", props, h("span.grow", edition, h("small", about)));
    }),
  );
}

/**
 * Only the GM's seat changes the rules, and this device has that one too.
 * @param {string} edition
 */
async function playBy(edition) {
  const gm = new Client((await sitAt(campaignHere(), "gm")).token);
  return gm.post("actions", { id: randomId(), type: "set_up", edition });
}
