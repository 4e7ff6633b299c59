// What to do next with a copy, a restored backup or an opened file.

/** @import { Owner } from "./owner.js" */
import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { button } from "../ui/widgets.js";

/**
 * @param {Owner} owner
 * @param {unknown} opened What the server answered, or null if it refused.
 * @param {Api.ListedCampaign} [damaged] The campaign whose place it can take.
 */
export function showAdded(owner, opened, damaged) {
  if (!opened) return;
  const { name } = /** @type {Api.OpenedCampaign} */ (opened);
  owner.page.closeDialogs();
  owner.page.open(`${name} is ready`, () => [
    !inBrowser() &&
      h(
        "p",
        "It has a join code of its own, so players join it again. ",
        "Each taps “I am” with their old name, and you then give them their seat. ",
        "Whoever finds no such button takes their hero back.",
      ),
    button("Open it", () => owner.goTo(opened, { asGm: !inBrowser() }), "primary"),
    owner.list?.campaigns.some(({ id }) => id === damaged?.id) &&
      button("Put the damaged one away", () => owner.change(damaged?.id ?? "", "put-away")),
  ]);
}
