// Listing and making campaigns, for the pages that lead straight into one.

import { Client } from "../core/client.js";

const owner = new Client(null, "/");

/** Those that can be played, the last played first. */
export async function listCampaigns() {
  const { campaigns } = /** @type {Api.CampaignList} */ (await owner.get("campaigns"));
  return campaigns.filter(({ problem }) => !problem);
}

/** The id of a campaign that is yet to be set up. One that was made and left is used again. */
export async function newTable() {
  const unplayed = (await listCampaigns()).find(({ played }) => !played);
  return (unplayed ?? (await make("Our campaign"))).id;
}

/**
 * The id of a new campaign that has no GM.
 * @param {string} name
 * @param {Api.SetUp["party"]} [party] It comes with its adventure.
 */
export async function newSoloGame(name, party) {
  const { id, path, gm_token } = await make(name);
  const setUp = { id: "solo", type: "set_up", no_gm: true, party, adventure: Boolean(party) };
  await new Client(gm_token, `${path}/`).post("actions", setUp);
  return id;
}

/**
 * Take one of a campaign's seats for this device.
 * @param {string} id
 * @param {string} [role] Left out, no seat is taken.
 */
export async function sitAt(id, role) {
  const seated = await owner.post(`campaigns/${encodeURIComponent(id || "none")}/sit`, { role });
  return /** @type {{path: string, identity: string, token: string | null}} */ (seated);
}

/** @param {string} name */
async function make(name) {
  return /** @type {Api.OpenedCampaign} */ (await owner.post("campaigns", { name }));
}
