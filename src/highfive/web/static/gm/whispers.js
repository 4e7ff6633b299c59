// Players' whispers, which would soon scroll out of the log.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { seqOf } from "../core/log.js";
import { isNumber } from "../core/storage.js";
import { button, panel } from "../ui/widgets.js";

const KEPT_AS = "whispers-read";

/**
 * Null once the GM has read them all.
 * @param {App} app
 */
export function whispersPanel({ table, memory, page }) {
  const read = memory.recall(KEPT_AS, isNumber) ?? 0;
  const unread = table.log.filter(
    (entry) =>
      entry.fact?.type === "said" && entry.fact.to?.length && !entry.undone && seqOf(entry) > read,
  );
  if (!unread.length) return null;
  function putAway() {
    memory.remember(KEPT_AS, seqOf(unread.at(-1)));
    page.redraw();
  }
  return panel(
    "Whispered to you",
    unread.map(({ seq, text }) => h("p", { key: seq, dir: "auto" }, text)),
    button("Got it", putAway),
  );
}
