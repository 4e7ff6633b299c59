// Inviting someone who is not on this network.

/** @import { App } from "../table/app.js" */
/** @import { Invite } from "../table/invite.js" */
import { h } from "../core/dom.js";
import { field, form, input, submit } from "../ui/forms.js";
import { linkToCopy, outsideLink } from "../ui/links.js";
import { button, folded } from "../ui/widgets.js";

const DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases/latest";

/**
 * @param {App} app
 * @param {Invite} invite
 */
export function farAwayButton(app, invite) {
  const isOn = invite.farAway()?.state === "on";
  const label = isOn ? "Far-away players can join" : "Invite someone far away";
  return button(label, () => openFarAway(app, invite));
}

/**
 * @param {App} app
 * @param {Invite} invite
 */
async function openFarAway(app, invite) {
  /**
   * @param {string} path
   * @param {Api.FarAwayRequest} body
   */
  async function send(path, body = {}) {
    app.page.showSending(true);
    const done = await app.attempt(() => app.client.post(path, body));
    await invite.refresh();
    app.page.showSending(false);
    return Boolean(done);
  }

  const own = (/** @type {string} */ local) => [
    h("p", "Point it at ", h("b.address", local), ", where there is only this campaign."),
    form(
      (answers) => send("far-away", { address: answers.text("address") }),
      field("Its public address", input("address", { required: true, placeholder: "https://" })),
      submit("Use this address", { class: "plain" }),
    ),
  ];

  if (!(await send("far-away"))) return;
  app.page.open("Invite someone far away", (close) => {
    const far = invite.farAway();
    if (!far || far.state === "off") return null;
    const stop = async () => (await send("far-away/stop")) && close();
    return [
      far.state === "starting" && h("p", { role: "status" }, "Asking Cloudflare for an address…"),
      far.link && [
        linkToCopy("Send them this", far.link),
        h("p.quiet", "It reaches this campaign alone. A new address may take a minute to work."),
      ],
      far.state === "needs_address" && [
        far.problem ? h("p.alert", far.problem) : gettingIt(),
        button("Try again", () => send("far-away"), "primary"),
      ],
      folded("I have a tunnel or a proxy of my own", own(far.local ?? "")),
      button(far.state === "on" ? "Stop inviting" : "Cancel", stop, "danger"),
    ];
  });
}

function gettingIt() {
  return [
    h(
      "p",
      "This needs cloudflared, a free program of Cloudflare’s that asks for no account. ",
      "Install it on the computer that runs the table, and then try again.",
    ),
    h(
      "p",
      outsideLink("a", DOWNLOADS, "Its downloads"),
      " have an installer that ends in .msi for Windows, .pkg for a Mac and .deb or .rpm for Linux.",
    ),
  ];
}
