// The part of a seat's log that a page holds: oldest first, and without gaps.

/**
 * The log with newer entries added. Where they overlap it, they take the older ones' place.
 * @param {Api.Entry[]} log
 * @param {Api.Entry[]} entries
 */
export function extended(log, entries) {
  if (!entries.length) return log;
  return [...log.filter((entry) => seqOf(entry) < seqOf(entries[0])), ...entries];
}

/**
 * The first `seq` whose entry these undo, redo or reveal, and so change. Infinity if there is none.
 * @param {Api.Entry[]} entries
 */
export function firstChanged(entries) {
  return Math.min(
    ...entries.map(
      ({ undoes, redoes, reveals }) => undoes?.[0] ?? redoes?.[0] ?? reveals ?? Infinity,
    ),
  );
}

/** @param {Api.Entry | null | undefined} entry */
export function seqOf(entry) {
  return entry?.seq ?? 0;
}

/** @param {Api.Entry} entry */
export function storyOf(entry) {
  return entry.story || entry.text;
}

/**
 * The log as it is read: an attack with its dodge and damage is one passage, as is a roll with
 * its Karma.
 * @param {Api.Entry[]} log
 */
export function passagesOf(log) {
  /** @type {Api.Entry[][]} */
  const passages = [];
  for (const entry of log) {
    const passage = passages.at(-1);
    if (passage && continues(passage, entry)) passage.push(entry);
    else passages.push([entry]);
  }
  return passages;
}

/**
 * The passages that the latest action began or added to.
 * @param {Api.Entry[]} log
 */
export function latestPassages(log) {
  const action = log.at(-1)?.first;
  return passagesOf(log).filter((passage) => passage.at(-1)?.first === action);
}

/**
 * @param {Api.Entry[]} passage
 * @param {Api.Entry} entry
 */
function continues(passage, entry) {
  const [opening] = passage;
  const { fact } = entry;
  if (opening.kind !== "roll" || !fact || entry.kind === "reveal") return false;
  if (Boolean(opening.undone) !== Boolean(entry.undone)) return false;
  if (entry.kind === "karma") {
    return passage.some(({ who }) => "who" in fact && who === fact.who?.id);
  }
  if (passage.at(-1)?.fact?.type === "karma_spent") return entry.kind === "roll";
  if (stepOf(opening) !== "attack") return false;
  return entry.kind === "damage" || stepOf(entry) === "dodge";
}

/**
 * An entry's part in a fight, if it has one.
 * @param {Api.Entry} entry
 */
export function stepOf({ fact }) {
  return fact && "step" in fact ? fact.step : null;
}

/**
 * A passage in a few sentences. A roll that Karma replaced is left to the arithmetic.
 * @param {Api.Entry[]} passage
 */
export function storyOfPassage(passage) {
  const standing = passage.filter((_, index) => passage[index + 1]?.fact?.type !== "karma_spent");
  return standing.map(storyOf).join(" ");
}

/**
 * The first entry of an action that begins in this passage and can be undone.
 * @param {Api.Entry[]} passage
 */
export function undoPoint(passage) {
  return passage.find((entry) => entry.undoable && !entry.undone && entry.seq === entry.first);
}

/**
 * Everything that an undo back to an entry would take back.
 * @param {Api.Entry[]} log
 * @param {number} seq
 */
export function takenBack(log, seq) {
  return log.filter((entry) => seqOf(entry) >= seq && entry.undoable && !entry.undone);
}

/**
 * How many actions have been undone, and not redone, since play last went on.
 * @param {Api.Entry[]} log
 */
export function undoneCount(log) {
  let count = 0;
  for (const entry of log) {
    if (entry.undoes) count += 1;
    else if (entry.redoes) count = Math.max(count - 1, 0);
    else if (entry.undoable) count = 0;
  }
  return count;
}
