// Joining by code, where the address is of no campaign that can be played.

import { NoAnswer, Refusal } from "../core/client.js";
import { h } from "../core/dom.js";
import { findCampaign, goAndJoin, homeLink, readPersonalLink } from "../core/home.js";
import { joinForm, NO_LINK, personalLinkFold } from "../ui/join-form.js";
import { Page } from "../ui/page.js";
import { panel } from "../ui/widgets.js";

const page = new Page();

/**
 * @param {string} code
 * @param {(address: string) => void} go
 */
async function find(code, go) {
  try {
    go(await findCampaign(code));
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    page.tell(error.message);
  }
}

/**
 * @param {string} code
 * @param {string} name
 */
function join(code, name) {
  return find(code, (address) => goAndJoin(address, code, name));
}

/** @param {string} pasted */
function returnToSeat(pasted) {
  const link = readPersonalLink(pasted);
  if (!link?.campaign) return page.tell(NO_LINK);
  return find(link.campaign, (address) => location.assign(address + link.fragment));
}

page.start(() => {
  const { notice } = document.body.dataset;
  const home = homeLink();
  return [
    h("header.masthead", h("h1", h("span.logo", "High Five"))),
    h(
      "main.narrow",
      notice && h("p.warning", notice),
      panel(
        "Join a table",
        joinForm(join, new URLSearchParams(location.search).get("code")),
        personalLinkFold(returnToSeat),
      ),
      home && h("a.button", { href: home }, "Your campaigns"),
    ),
  ];
});
