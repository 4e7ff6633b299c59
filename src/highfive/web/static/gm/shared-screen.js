// The link that puts the table on a TV.

/** @import { App } from "../table/app.js" */
/** @import { Invitation } from "./invitation.js" */
import { h } from "../core/dom.js";
import { pageAddress } from "../core/pages.js";
import { inBrowser } from "../core/transport.js";
import { field, input } from "../ui/forms.js";
import { button, buttonRow } from "../ui/widgets.js";

/**
 * @param {App} app
 * @param {Invitation} invitation
 */
export async function openSharedScreen(app, invitation) {
  const made = /** @type {Api.ScreenLink | null} */ (
    await app.attempt(() => app.client.post("screen-link", {}))
  );
  if (!made) return;
  const here = `${pageAddress("screen")}#token=${made.token}`;
  if (inBrowser()) {
    openInSecondWindow(app, here);
    return;
  }
  app.page.open("The shared screen", (close) => {
    const address = invitation.chosen()?.address;
    const link = made.links.find((each) => each.address === address) ?? made.links.at(0);
    return [
      h(
        "p",
        "For a TV or a tablet in the middle of the table. It shows what every player knows, and can change nothing.",
      ),
      link && [
        h("img.qr", { src: link.qr, alt: "QR code for the shared screen" }),
        field("Its link", input("link", { readonly: true, value: link.url })),
      ],
      buttonRow(
        h("a.button.primary", { href: here, target: "_blank" }, "Open it on this computer"),
        button("Revoke every such link", () => app.act({ type: "revoke_screen" }, close), "danger"),
      ),
    ];
  });
}

/**
 * @param {App} app
 * @param {string} href
 */
function openInSecondWindow(app, href) {
  app.page.open("The shared screen", () => [
    h(
      "p",
      "It shows what every player knows, in a second window of this browser. Drag that to a TV or a monitor, or cast it.",
    ),
    h("a.button.primary", { href, target: "_blank" }, "Open it on this device"),
  ]);
}
