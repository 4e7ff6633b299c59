// The home page: every campaign in the folder, for its owner.

import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { storageNotice } from "../ui/downloading.js";
import { controlOf, field, form, input, submit } from "../ui/forms.js";
import { button, buttonRow, folded, panel } from "../ui/widgets.js";
import { showAdded } from "./added.js";
import { campaignPanel, putAwayRow } from "./campaign.js";
import { Owner } from "./owner.js";

/** @param {Owner} owner */
function contents(owner) {
  const { list, hasQuit } = owner;
  const inUse = list && !hasQuit;
  return [
    h(
      "header.masthead",
      h("h1", h("span.logo", "High Five"), h("span", "Your campaigns")),
      inUse &&
        h(
          "nav",
          { "aria-label": "High Five" },
          button("New campaign", () => openNew(owner)),
          button("Open a file", () => openFile(owner)),
          inBrowser()
            ? h("a.button", { href: "./" }, "Front page")
            : button("Quit", () => confirmQuit(owner)),
        ),
    ),
    h("main", inUse ? campaigns(owner, list) : closed(owner)),
  ];
}

/**
 * @param {Owner} owner
 * @param {Api.CampaignList} list
 */
function campaigns(owner, { campaigns, put_away, folder }) {
  return [
    storageNotice(),
    campaigns.map((campaign) => campaignPanel(owner, campaign)),
    !campaigns.length &&
      panel(
        "No campaign is in play",
        button("Start one", () => openNew(owner), "primary big"),
      ),
    put_away.length > 0 &&
      folded(
        `Put away (${put_away.length})`,
        put_away.map((campaign) => putAwayRow(owner, campaign)),
      ),
    !inBrowser() &&
      folded(
        "On this computer",
        h("p", "The campaigns and their backups are in ", h("small", folder), "."),
        buttonRow(
          h("a.button", { href: "lab" }, "The odds lab"),
          button("Shut other browsers out of this page", () => revokeOthers(owner)),
        ),
      ),
    h("p.quiet", "An unofficial table for Jeff Moore’s High Five and Five by Five."),
  ];
}

/** @param {Owner} owner */
function closed({ hasQuit }) {
  if (hasQuit) return panel("High Five has quit", h("p", "All is saved. You can close this tab."));
  return panel(
    "This is the owner’s page",
    h("p", "Start High Five on its computer, and this opens by itself."),
    h("p", "Players ", h("a", { href: "join" }, "join here"), "."),
  );
}

/** @param {Owner} owner */
function openNew(owner) {
  /** @param {string} name */
  const make = async (name) =>
    owner.goTo(await owner.ask((client) => client.postSlowly("campaigns", { name })));
  owner.page.open("A new campaign", () =>
    form(
      (answers) => make(answers.text("name")),
      field("Its name", input("name", { required: true, maxlength: 80, autofocus: true })),
      submit("Make it"),
    ),
  );
}

/** @param {Owner} owner */
function openFile(owner) {
  /** @param {Event} event */
  async function onchange(event) {
    const chooser = controlOf(event);
    await takeIn(owner, chooser.files?.[0]);
    chooser.value = "";
  }
  owner.page.open("Open a file", () => [
    h("p", "It becomes a new campaign here. The file itself stays as it is."),
    field("A downloaded campaign, or a .highfive file", input("file", { type: "file", onchange })),
  ]);
}

/**
 * @param {Owner} owner
 * @param {File | undefined} file
 */
async function takeIn(owner, file) {
  if (file) showAdded(owner, await owner.ask((client) => client.upload("campaigns/import", file)));
}

/** @param {Owner} owner */
async function revokeOthers(owner) {
  if (await owner.ask((client) => client.post("owner/revoke", {}))) {
    owner.page.tell("Only this browser can open this page now.");
  }
}

/** @param {Owner} owner */
function confirmQuit(owner) {
  owner.page.open("Quit High Five?", (close) => {
    /** @param {import("../core/client.js").Client} client */
    async function quit(client) {
      await client.post("quit", {});
      owner.hasQuit = true;
      close();
      owner.page.redraw();
    }
    return [
      h(
        "p",
        "Every table stops until you start it again. All is saved, and phones keep their seats.",
      ),
      button("Quit now", () => owner.ask(quit), "primary"),
    ];
  });
}

/** @param {Owner} owner The fragment of the link that opened the page never reaches a log. */
async function followLink(owner) {
  const given = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  owner.hasQuit = false;
  await owner.tryToken(given.get("token") ?? "");
  const campaign = given.get("open");
  if (campaign) owner.goTo(await owner.change(campaign, "open"), { replace: true });
  await owner.refresh();
  const known = [...(owner.list?.campaigns ?? []), ...(owner.list?.put_away ?? [])];
  const again = known.find(({ id }) => id === given.get("again"));
  if (again) {
    const advice = "To start afresh from the file, use Open a file.";
    owner.page.tell(`That file was opened before, and became “${again.name}”. ${advice}`);
  }
}

async function start() {
  const owner = new Owner();
  addEventListener("hashchange", () => followLink(owner));
  // Coming back from a table, by the Back button or from another tab.
  addEventListener("pageshow", (event) => event.persisted && owner.refresh());
  document.addEventListener("visibilitychange", () => !document.hidden && owner.refresh());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeIn(owner, event.dataTransfer?.files[0]);
  });
  await followLink(owner);
  owner.page.start(() => contents(owner));
}

start();
