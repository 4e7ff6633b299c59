// Giving the one Discord bot to a campaign.

/** @import { Owner } from "./owner.js" */
import { h } from "../core/dom.js";
import { makingABot } from "../ui/discord.js";
import { field, form, input, submit } from "../ui/forms.js";
import { boldName, button } from "../ui/widgets.js";

/**
 * @param {Owner} owner
 * @param {string} id The campaign's.
 */
export function openDiscord(owner, id) {
  /** @param {string} token */
  async function start(token) {
    if (await owner.change(id, "discord", { token }))
      owner.goTo(await owner.change(id, "open"), { asGm: true });
  }

  owner.page.open("Play on Discord", () => {
    const playing = owner.list?.campaigns.find((each) => each.discord);
    const hasToken = owner.list?.bot === "ready";
    if (owner.list?.bot === "missing") {
      return h(
        "p",
        "This High Five was installed without its bot. The double-click program has it.",
      );
    }
    const token = input("token", { type: "password", required: !hasToken });
    return [
      h(
        "p",
        "The bot plays in one campaign at a time.",
        playing && [" It is now in ", boldName(playing.name), "."],
      ),
      !hasToken && makingABot(),
      form(
        (answers) => start(answers.text("token")),
        field(hasToken ? "A new token, if you have one" : "The bot’s token", token),
        submit(playing?.id === id ? "Start it again" : "Start the bot here"),
      ),
      playing?.id === id &&
        button("Stop the bot", () => owner.change(id, "discord", { on: false }), "danger"),
    ];
  });
}
