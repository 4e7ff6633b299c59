// Joining by code, where the address is of no campaign that can be played.

import { NoAnswer, Refusal } from "../core/client.js";
import { h } from "../core/dom.js";
import { findCampaign, goAndJoin, homeLink } from "../core/home.js";
import { joinForm } from "../ui/join-form.js";
import { Page } from "../ui/page.js";
import { panel } from "../ui/widgets.js";

const page = new Page();

/**
 * @param {string} code
 * @param {string} name
 */
async function join(code, name) {
  try {
    goAndJoin(await findCampaign(code), code, name);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    page.tell(error.message);
  }
}

page.start(() => {
  const { notice } = document.body.dataset;
  const home = homeLink();
  return [
    h("header.masthead", h("h1", h("span.logo", "High Five"))),
    h(
      "main.narrow",
      notice && h("p.warning", notice),
      panel("Join a table", joinForm(join, new URLSearchParams(location.search).get("code"))),
      home && h("a.button", { href: home }, "Your campaigns"),
    ),
  ];
});
