// The question in the browser's history, where Back, Forward and a reload find it.

/** @import { Fields } from "./requests.js" */

const SIDES = ["heroes", "foes"];

/**
 * @param {Fields} fields
 * @param {string} [address] It stays as it is if this is left out.
 */
export function keep(fields, address) {
  history.replaceState({ fields }, "", address);
}

/**
 * Move on to a question that a tap made, so that Back undoes the tap.
 * @param {Fields} fields
 * @param {string} address
 */
export function push(fields, address) {
  history.pushState({ fields }, "", address);
}

/**
 * The question that belongs to this place in the history, if the server has not been sent it.
 * @returns {Fields | null}
 */
export function unsent() {
  const fields = history.state?.fields;
  if (fields && Object.values(fields).every((value) => typeof value === "string")) return fields;
  const packed = new URLSearchParams(location.hash.slice(1)).get("q");
  return packed ? { q: packed } : null;
}

/**
 * An earlier question, with today's text in any side that it left empty: Back loses no typing.
 * @param {Fields} earlier
 * @param {Fields} now
 */
export function withSidesKept(earlier, now) {
  const fields = { ...earlier };
  for (const side of SIDES) {
    if (fields[side]?.trim() || !now[side]) continue;
    fields[side] = now[side];
    // The text means what it does only under the rules that it was typed for.
    const typedFor = `${side}_rules`;
    if (now[typedFor]) fields[typedFor] = now[typedFor];
    else delete fields[typedFor];
  }
  return fields;
}
