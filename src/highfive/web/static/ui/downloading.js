// In the browser edition a download is the only backup, so pages say when the last one was.

/** @import { Client } from "../core/client.js" */
import { h } from "../core/dom.js";
import { isNumber, Memory } from "../core/storage.js";
import { keeping } from "../core/transport.js";
import { saveFile } from "./saving.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const STORAGE = {
  none: "This browser lets High Five store nothing, so nothing is being saved. Download your game before you leave this page.",
  unpromised:
    "Saved in this browser only, which has not promised to keep it. A private window deletes it on closing.",
  promised: "Saved in this browser only, until you clear its data.",
};

export function storageNotice() {
  const state = keeping();
  if (!state) return null;
  return h(state === "none" ? "p.alert" : "p.quiet", { key: "storage" }, STORAGE[state]);
}

/** @param {string} id The campaign's. */
export function downloadedAt(id) {
  return new Memory().recall(`downloaded:${id}`, isNumber);
}

/** @param {string} id The campaign's. */
export function lastDownloaded(id) {
  const at = downloadedAt(id);
  return at ? `Last downloaded ${WHEN.format(at)}` : "Never downloaded";
}

/**
 * Download a whole campaign as its owner.
 * @param {Client} client The owner's.
 * @param {{id: string, name: string}} campaign
 */
export async function downloadCampaign(client, { id, name }) {
  const at = Date.now();
  saveFile(await client.download(`campaigns/${id}/export`), `${name} campaign.json`);
  new Memory().remember(`downloaded:${id}`, at);
  return true;
}
