// Which campaign a tap on the front page leads to. Each gives its page's address, or null.

/** @import { Child } from "../core/dom.js" */
import { Client } from "../core/client.js";
import { h } from "../core/dom.js";
import { browserPage, pageToPlay } from "../core/pages.js";
import { Dialog } from "../ui/dialog.js";
import { storageNotice } from "../ui/downloading.js";

const MOST_TO_CONTINUE = 3;

/** @typedef {[label: string, about: string, go: () => Promise<string>]} Choice */

/** @param {Client} owner */
export async function chooseSolo(owner) {
  const campaigns = await listed(owner);
  /** @type {(name: string, party: "superhero" | "fantasy") => () => Promise<string>} */
  const solo = (name, party) => async () => {
    const made = await make(owner, name);
    const setUp = { id: "solo", type: "set_up", no_gm: true, party, adventure: true };
    await new Client(made.gm_token, `${made.path}/`).post("actions", setUp);
    return browserPage("player", made.id);
  };
  return ask("Play solo", [
    ...toContinue(campaigns.filter(({ no_gm }) => no_gm)),
    ["A superhero adventure", "With ready heroes", solo("Superheroes, solo", "superhero")],
    ["A fantasy adventure", "With ready heroes", solo("Fantasy, solo", "fantasy")],
    ["My own story", "Pick the game and its rules", () => newTable(owner, campaigns)],
  ]);
}

/** @param {Client} owner */
export async function chooseTable(owner) {
  const campaigns = await listed(owner);
  const earlier = toContinue(campaigns.filter(({ no_gm }) => !no_gm));
  if (!earlier.length) return newTable(owner, campaigns);
  return ask("Run a table", [...earlier, ["A new campaign", "", () => newTable(owner, campaigns)]]);
}

/**
 * All but the one that holds "My hero".
 * @param {Client} owner
 */
async function listed(owner) {
  const { campaigns } = /** @type {Api.CampaignList} */ (await owner.get("campaigns"));
  return campaigns.filter(({ path, problem }) => path && !problem);
}

/**
 * @param {Api.ListedCampaign[]} campaigns
 * @returns {Choice[]}
 */
function toContinue(campaigns) {
  const latest = campaigns.filter(({ played }) => played).slice(0, MOST_TO_CONTINUE);
  return latest.map((each) => [
    `Continue ${each.name}`,
    each.heroes.slice(0, MOST_TO_CONTINUE).join(", "),
    async () => pageToPlay(each),
  ]);
}

/**
 * One that was made but never set up is used again.
 * @param {Client} owner
 * @param {Api.ListedCampaign[]} campaigns
 */
async function newTable(owner, campaigns) {
  const campaign = campaigns.find(({ played }) => !played) ?? (await make(owner, "Our campaign"));
  return browserPage("gm", campaign.id);
}

/**
 * @param {Client} owner
 * @param {string} name
 */
async function make(owner, name) {
  return /** @type {Api.OpenedCampaign} */ (await owner.post("campaigns", { name }));
}

/**
 * @param {string} title
 * @param {Choice[]} choices
 * @returns {Promise<string | null>}
 */
function ask(title, choices) {
  return new Promise((resolve) => {
    /** @type {Choice[2] | null} */
    let chosen = null;
    /** @type {(close: () => void) => Child} */
    const contents = (close) => [
      choices.map(([label, about, go]) => {
        function onclick() {
          chosen = go;
          close();
        }
        return h("button.trait", { onclick }, h("span.grow", h("b", label), h("small", about)));
      }),
      storageNotice(),
    ];
    new Dialog(title, contents, () => resolve(chosen?.() ?? null)).draw(null);
  });
}
