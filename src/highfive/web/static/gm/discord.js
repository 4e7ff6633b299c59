// Setting up the Discord bot, and seeing how it is.

/** @import { Children } from "../core/dom.js" */
/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { homeLink, serverRoot } from "../core/home.js";
import { makingABot } from "../ui/discord.js";
import { outsideLink } from "../ui/links.js";
import { boldName, button, panel, tag } from "../ui/widgets.js";

const STATES = {
  off: "not running",
  connecting: "connecting",
  connected: "connected",
  stopped: "stopped",
};

/** @param {App} app */
export function discordButton(app) {
  const bot = app.table.screen.discord;
  if (!bot) return null;
  const label = bot.state === "off" ? "Play on Discord" : `Discord: ${summary(bot)}`;
  return button(label, () => openDiscord(app));
}

/**
 * Shown while a bot that was asked for is not simply playing in its channel.
 * @param {App} app
 */
export function discordTrouble(app) {
  const bot = app.table.screen.discord;
  if (!bot || bot.state === "off") return null;
  if (bot.state === "connected" && bot.channel && !bot.problems.length) return null;
  return panel(
    `Discord: ${summary(bot)}`,
    problems(bot),
    button(bot.channel ? "Discord settings" : "Finish setting up", () => openDiscord(app)),
  );
}

/** @param {Api.BotView} bot */
function summary(bot) {
  if (bot.state !== "connected") return STATES[bot.state];
  if (bot.problems.length) return "a problem";
  return bot.channel ? "connected" : "no channel yet";
}

/** @param {Api.BotView} bot */
function problems(bot) {
  return bot.problems.map((problem) => h("p.warning", { role: "status" }, problem));
}

/** @param {App} app */
function openDiscord(app) {
  app.page.open("Play on Discord", () => {
    const bot = app.table.screen.discord;
    if (!bot) return null;
    const signedIn = Boolean(bot.name) && bot.state !== "stopped";
    return [
      h("p", "The bot", bot.name && [", ", boldName(bot.name), ","], ` is ${STATES[bot.state]}.`),
      problems(bot),
      h(
        "ol.walk-through",
        step("Make a bot", signedIn, !signedIn && makingABot()),
        step("Start the table with it", signedIn, !signedIn && starting()),
        step("Invite it to your server", signedIn && bot.invited, inviting(bot)),
        step("Link a channel", Boolean(bot.channel), linking(app, bot)),
        step("Run the game from Discord, if you like", Boolean(bot.gm), gmSeat(app, bot)),
      ),
    ];
  });
}

/**
 * @param {string} title
 * @param {boolean} done
 * @param {Children} contents
 */
function step(title, done, ...contents) {
  return h(
    "li",
    { key: title },
    h("div.stack", h("h3", title, done && [" ", tag("Done")]), contents),
  );
}

function starting() {
  const home = homeLink();
  if (home) {
    return [
      h("p", "On the home page, tap More and then Discord on this campaign, and paste the token."),
      h("a.button", { href: home }, "The home page"),
    ];
  }
  if (serverRoot()) return h("p", "Whoever runs this server starts the bot from its home page.");
  return [
    h("p", "Stop the table with Ctrl-C in its terminal, and start it again with --discord added:"),
    h("code.command", "make play ARGS=--discord"),
    h(
      "p",
      "Paste the token there when it asks. It is kept for next time. Without make, run ",
      [h("code", 'pip install ".[discord]"'), " once, then "],
      [h("code", "highfive serve --discord"), "."],
    ),
  ];
}

/** @param {Api.BotView} bot */
function inviting(bot) {
  if (!bot.invite_url) return h("p", "The link appears here once the bot has connected.");
  return [
    h("p", "It asks only to see channels, send messages and attach pictures."),
    outsideLink(bot.invited ? "a.button" : "a.button.primary", bot.invite_url, "Invite the bot"),
  ];
}

/**
 * @param {App} app
 * @param {Api.BotView} bot
 */
function linking(app, bot) {
  if (bot.channel) {
    return [
      h("p", "The table plays in ", boldName(`#${bot.channel}`), ". Players type /join there."),
      button("Unlink the channel", () => confirmUnlinking(app), "danger"),
    ];
  }
  if (!bot.code || bot.state !== "connected") return h("p", "Its code appears here too.");
  return [
    h("p", "In the channel where you will play, type ", h("b", "/link"), " and give this code:"),
    h("p.code.centred", bot.code),
    h("p", "It works once. Anyone in that channel can then follow the game and take a seat."),
  ];
}

/**
 * @param {App} app
 * @param {Api.BotView} bot
 */
function gmSeat(app, bot) {
  /** @param {string} path */
  const sending = (path) => () => app.attempt(() => app.client.post(path, {}));
  if (bot.gm) {
    return [
      h("p", boldName(bot.gm), " holds the GM’s seat on Discord, and can see your secrets."),
      button("End the GM’s seat there", sending("discord/gm-end"), "danger"),
    ];
  }
  if (bot.gm_code) {
    return [
      h("p", "In that channel, type ", h("b", "/gm"), " and give this code:"),
      h("p.code.centred", bot.gm_code),
      h("p", "It works once, within ten minutes. Whoever gives it can see your secrets."),
      button("Cancel the code", sending("discord/gm-end")),
    ];
  }
  return [
    h("p", "With the GM’s seat you can roll, call rolls and play your side of a fight there."),
    bot.channel && button("Take the GM’s seat", sending("discord/gm-code")),
  ];
}

/** @param {App} app */
function confirmUnlinking(app) {
  app.page.open("Unlink the channel?", (close) => {
    async function unlink() {
      if (await app.attempt(() => app.client.post("discord/unlink", {}))) close();
    }
    return [
      h("p", "It hears no more of the game. Seats stay, for the next channel that you link."),
      button("Unlink", unlink, "primary"),
    ];
  });
}
