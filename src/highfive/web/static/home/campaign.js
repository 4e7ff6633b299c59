// One campaign on the home page, and what can be done with it.

/** @import { Owner } from "./owner.js" */
import { h } from "../core/dom.js";
import { holdsMyHero } from "../core/pages.js";
import { inBrowser } from "../core/transport.js";
import { downloadCampaign, downloadedAt, lastDownloaded } from "../ui/downloading.js";
import { field, form, input, submit } from "../ui/forms.js";
import { boldName, button, buttonRow, folded, tag } from "../ui/widgets.js";
import { showAdded } from "./added.js";
import { openBackups } from "./backups.js";
import { openDiscord } from "./discord.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const MOST_HEROES_NAMED = 8;

/**
 * @param {Owner} owner
 * @param {Api.ListedCampaign} campaign
 */
export function campaignPanel(owner, campaign) {
  const { id, name, heroes, played, problem, discord } = campaign;
  const others = heroes.length - MOST_HEROES_NAMED;
  return h(
    "section.panel.campaign",
    { key: id, "aria-label": name },
    h("h2", { dir: "auto" }, name),
    problem && [
      h(
        "p.alert",
        "This campaign cannot be opened. ",
        inBrowser()
          ? "If you have downloaded it, open that file."
          : "If it has a backup, that brings it back as it was then.",
      ),
      folded("What is wrong", h("small", problem)),
    ],
    heroes.length > 0 &&
      h(
        "p",
        { dir: "auto" },
        heroes.slice(0, MOST_HEROES_NAMED).join(", "),
        others > 0 && ` and ${others} more`,
      ),
    !problem && h("p.quiet", lastPlayed(campaign), discord && [" ", tag("Discord")]),
    inBrowser() && played && downloadState(id, played),
    h(
      "div.row",
      problem
        ? !inBrowser() && button("Restore a backup", () => openBackups(owner, campaign), "primary")
        : button(played ? "Continue" : "Set it up", () => owner.enter(campaign), "primary"),
      inBrowser() && played && button("Download", () => download(owner, campaign)),
      button("More", () => openMore(owner, campaign)),
    ),
  );
}

/**
 * @param {Owner} owner
 * @param {Api.ListedCampaign} campaign
 */
export function putAwayRow(owner, campaign) {
  return h(
    "p.row",
    { key: campaign.id },
    h("span.grow", boldName(campaign.name), " ", h("small", lastPlayed(campaign))),
    button("Bring back", () => owner.change(campaign.id, "bring-back")),
    inBrowser() && button("Delete", () => confirmDeleting(owner, campaign), "danger"),
  );
}

/**
 * @param {string} id
 * @param {string} played
 */
function downloadState(id, played) {
  const at = downloadedAt(id);
  return h("p.quiet", lastDownloaded(id), at && at < Date.parse(played) && ", and played since");
}

/**
 * @param {Owner} owner
 * @param {Api.ListedCampaign} campaign
 */
function download(owner, campaign) {
  return owner.ask((client) => downloadCampaign(client, campaign));
}

/** @param {Api.ListedCampaign} campaign */
function lastPlayed({ played }) {
  return played ? `Last played on ${DAY.format(new Date(played))}` : "Not played yet";
}

/**
 * @param {Owner} owner
 * @param {Api.ListedCampaign} campaign
 */
function openMore(owner, campaign) {
  const { id, name, problem } = campaign;
  owner.page.open(name, (close) => {
    /** @param {string} typed */
    async function rename(typed) {
      if (await owner.change(id, "rename", { name: typed })) close();
    }
    return [
      !problem &&
        !holdsMyHero(campaign) &&
        form(
          (answers) => rename(answers.text("name")),
          field("Its name", input("name", { value: name, required: true, maxlength: 80 })),
          submit("Rename", { class: "plain" }),
        ),
      buttonRow(
        !inBrowser() && button("Backups", () => openBackups(owner, campaign)),
        button(problem ? "Download what can be read" : "Download", () => download(owner, campaign)),
        !problem && [
          button("Make a copy", async () => showAdded(owner, await owner.change(id, "copy"))),
          button("The GM’s screen", () => owner.enter(campaign, { asGm: true })),
          !inBrowser() && button("Discord", () => openDiscord(owner, id)),
        ],
        button("Put away", () => confirmPuttingAway(owner, campaign), "danger"),
      ),
    ];
  });
}

/**
 * @param {Owner} owner
 * @param {Api.ListedCampaign} campaign
 */
function confirmPuttingAway(owner, { id, name }) {
  async function putAway() {
    if (await owner.change(id, "put-away")) owner.page.closeDialogs();
  }
  owner.page.open(`Put ${name} away?`, () => [
    h("p", "Anyone who is playing it is stopped until you bring it back. Nothing is deleted."),
    button("Put it away", putAway, "primary"),
  ]);
}

/**
 * @param {Owner} owner
 * @param {Api.ListedCampaign} campaign
 */
function confirmDeleting(owner, campaign) {
  const { id, name } = campaign;
  async function deleteIt() {
    if (await owner.change(id, "delete")) owner.page.closeDialogs();
  }
  owner.page.open(`Delete ${name}?`, () => [
    h("p", `This frees its room in this browser, and cannot be undone. ${lastDownloaded(id)}.`),
    button("Download it first", () => download(owner, campaign), "primary"),
    button("Delete it for good", deleteIt, "danger"),
  ]);
}
