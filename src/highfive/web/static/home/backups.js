// A campaign's backups, by date.

/** @import { Owner } from "./owner.js" */
import { h } from "../core/dom.js";
import { button, list } from "../ui/widgets.js";
import { showAdded } from "./added.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "short" });
const OCCASIONS = {
  start: "As an evening began",
  during: "During an evening",
  end: "As an evening ended",
  asked: "When you asked",
  upgrade: "Before an upgrade",
};

/**
 * @param {Owner} owner
 * @param {Api.ListedCampaign} campaign
 */
export async function openBackups(owner, campaign) {
  const { id, name, problem } = campaign;
  /** @type {Api.ListedBackup[]} */
  let backups = [];

  async function load() {
    const found = await owner.ask((client) => client.get(`campaigns/${id}/backups`));
    if (found) backups = /** @type {Api.BackupList} */ (found).backups;
    owner.page.redraw();
    return Boolean(found);
  }

  async function backUp() {
    if (await owner.change(id, "backups")) await load();
  }

  /** @param {Api.ListedBackup} backup */
  function row(backup) {
    const when = WHEN.format(new Date(backup.at));
    const onclick = async () =>
      showAdded(
        owner,
        await owner.change(id, "restore", { backup: backup.id }),
        problem ? campaign : undefined,
      );
    return h(
      "div.row",
      { key: backup.id },
      h("span.grow", when, h("br"), h("small", OCCASIONS[backup.occasion])),
      h("button", { onclick, "aria-label": `Restore ${when}` }, "Restore"),
    );
  }

  if (!(await load())) return;
  owner.page.open(`Backups of ${name}`, () => [
    h("p", "Restoring makes a new campaign, and leaves this one as it is."),
    !problem && button("Back up now", backUp),
    backups.length ? list(backups.map(row)) : h("p.quiet", "There is no backup yet."),
  ]);
}
