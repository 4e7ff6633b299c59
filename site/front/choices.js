// Which campaign a tap on the front page leads to. Each gives its page's address, or null.

/** @import { Child } from "../core/dom.js" */
import { h } from "../core/dom.js";
import { browserPage, holdsMyHero, pageToPlay } from "../core/pages.js";
import { listCampaigns, newSoloGame, newTable } from "../shell/campaigns.js";
import { Dialog } from "../ui/dialog.js";
import { storageNotice } from "../ui/downloading.js";

const MOST_TO_CONTINUE = 3;

/** @typedef {[label: string, about: string, go: () => Promise<string>]} Choice */

export async function chooseSolo() {
  const campaigns = await listCampaigns();
  /** @type {(name: string, party?: "superhero" | "fantasy") => () => Promise<string>} */
  const solo = (name, party) => async () => browserPage("player", await newSoloGame(name, party));
  return ask("Play solo", [
    ...toContinue(campaigns.filter((each) => each.no_gm && !holdsMyHero(each))),
    ["A superhero adventure", "With ready heroes", solo("Superheroes, solo", "superhero")],
    ["A fantasy adventure", "With ready heroes", solo("Fantasy, solo", "fantasy")],
    ["My own story", "With an oracle, and fights to order", solo("My own story")],
    ["Other rules", "Set a table up, and tap “Play solo” there", setUpPage],
  ]);
}

export async function chooseTable() {
  const earlier = toContinue((await listCampaigns()).filter(({ no_gm }) => !no_gm));
  if (!earlier.length) return setUpPage();
  return ask("Run a table", [...earlier, ["A new campaign", "", setUpPage]]);
}

async function setUpPage() {
  return browserPage("gm", await newTable());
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
    new Dialog(title, contents, () => resolve(chosen?.() ?? null)).draw();
  });
}
