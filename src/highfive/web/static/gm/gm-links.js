// Running the game from another device.

/** @import { App } from "../table/app.js" */
/** @import { Invitation } from "./invitation.js" */
import { field, input } from "../ui/forms.js";
import { button } from "../ui/widgets.js";

/**
 * @param {App} app
 * @param {Invitation} invitation
 */
export function openGmLinks(app, invitation) {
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

  app.page.open("GM links", (close) => [
    token ? linkField() : button("Make a link for another device", makeLink),
    button("Revoke every other GM link", () => app.act({ type: "revoke_tokens" }, close), "danger"),
  ]);
}
