// Working with the text of a sheet, and with what was read from it.

// These are all the line ends that the reader counts. A word processor pastes the rare ones.
const LINE_BREAK = /\r\n|[\r\n\v\f\u0085\u2028\u2029]/;

/**
 * @param {string} text
 * @param {number} line Counted from 1.
 */
export function lineOf(text, line) {
  return text.split(LINE_BREAK)[line - 1] ?? "";
}

/**
 * @param {string} text
 * @param {number} line Counted from 1.
 * @param {string} replacement
 */
export function withLine(text, line, replacement) {
  const lines = text.split(LINE_BREAK);
  lines[line - 1] = replacement;
  return lines.join("\n");
}

/**
 * Characters in a row who differ only by the number after their name, as one with a count.
 * @template {{name: string}} Character
 * @param {Character[]} characters
 * @returns {{name: string, count: number, character: Character}[]}
 */
export function countAlike(characters) {
  /** @type {{name: string, count: number, character: Character}[]} */
  const groups = [];
  let previous = "";
  for (const character of characters) {
    const stem = character.name.replace(/ \d+$/, "");
    const likeness = JSON.stringify({ ...character, name: stem });
    const group = groups.at(-1);
    if (group && likeness === previous) {
      group.name = stem;
      group.count += 1;
    } else {
      groups.push({ name: character.name, count: 1, character });
    }
    previous = likeness;
  }
  return groups;
}
