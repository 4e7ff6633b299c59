// How to make a Discord bot, for the GM's screen and the home page.

import { h } from "../core/dom.js";
import { outsideLink } from "./links.js";

const PORTAL = "https://discord.com/developers/applications";

export function makingABot() {
  return h(
    "p",
    ["In Discord’s ", outsideLink("a", PORTAL, "Developer Portal"), ", press "],
    [h("b", "New Application"), ". Open ", h("b", "Bot"), ", press ", h("b", "Reset Token")],
    " and copy the token. It is the bot’s password, so keep it to yourself.",
  );
}
