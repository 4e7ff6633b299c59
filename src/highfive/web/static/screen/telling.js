// The shared screen tells what is new a blow at a time, so that a room can follow it.

/** @import { App } from "../table/app.js" */
import { passagesOf } from "../core/log.js";
import { wantsMotion } from "../dice/throw.js";
import { hasDice, watch } from "../table/throws.js";

const BLOW_MS = 650;
const AFTER_A_THROW_MS = 450;
/** A horde's blows, or those that a TV has missed, come faster so as to fit in this. */
const ALL_BLOWS_MS = 5000;
const MOST_THROWS = 4;

/**
 * @param {App} app
 * @param {Api.Entry[]} fresh
 */
export async function tellInTurn(app, fresh) {
  const { table, page } = app;
  // What was taken back changes the entries before it, which only the new view has right.
  if (fresh.some(({ undoes, redoes }) => undoes || redoes)) return;
  const passages = passagesOf(fresh);
  const thrown = passages.filter((passage) => passage.some(hasDice)).slice(-MOST_THROWS);
  const rolls = passages.filter(([{ kind }]) => kind === "roll");
  const pause = Math.min(BLOW_MS, ALL_BLOWS_MS / rolls.length);
  let skipped = false;
  for (const passage of passages) {
    const isThrown = thrown.includes(passage);
    if (isThrown && !skipped) skipped = !(await watch(app, passage.filter(hasDice)));
    if (skipped || !wantsMotion() || passage === passages.at(-1)) continue;
    table.advance(passage);
    page.redraw();
    if (rolls.includes(passage)) await wait(isThrown ? pause + AFTER_A_THROW_MS : pause);
  }
}

/** @param {number} milliseconds */
function wait(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
