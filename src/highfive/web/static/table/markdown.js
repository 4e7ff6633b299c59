// Users' Markdown as elements. Only the tags named here are ever made, and none has an attribute
// from the text, so HTML, links and outside pictures stay the text that was typed.

/** @import { Child } from "../core/dom.js" */
import { h } from "../core/dom.js";

/**
 * @typedef {{tag: string, children: Piece[], start?: number, target?: string}} Branch
 * @typedef {string | Branch} Piece
 */

const HEADING = /^ {0,3}#{1,6}\s+(.*)$/;
const ITEM = /^\s*(?:[-+*•]|(\d{1,4})[.)])\s+([^\s*].*|\*+[^\s*].*)$/;
const QUOTE = /^ {0,3}> ?(.*)$/;
const RULE = /^\s*(-{3,}|_{3,})\s*$/;
const MARKS = /(\\[!-/:-@[-`{-~]|\*+|_+|!?\[\[[^[\]\n]+\]\])/;
const NAME_LINK = /^\[\[([^|]+)(?:\|(.+))?\]\]$/;
const WORD = /[\p{L}\p{N}]/u;
/** Stars after a space or a sign, or before a space or a comma, are a rating. */
const NEVER_FIRST = /^$|[\s,.;:!?)\]/]/;
const NEVER_LAST = /^$|[\s+\-−([/]/;
/** A line this long that stops in mid-sentence was wrapped by an editor. */
const WRAPPED = /^.{59,}[^.!?:"”\s\\]$/;

/**
 * @param {string} text
 * @param {(name: string) => unknown} [follow] With this, `[[a name]]` is a button that calls it.
 */
export function markdown(text, follow) {
  return h(
    "div.prose",
    parseMarkdown(text).map((piece) => drawn(piece, follow)),
  );
}

/**
 * The words of the first block, with no marks.
 * @param {string} text
 */
export function firstWords(text) {
  return parseMarkdown(text).slice(0, 1).map(wordsOf).join("").trim();
}

/**
 * @param {Piece} piece
 * @returns {string}
 */
function wordsOf(piece) {
  if (typeof piece === "string") return piece;
  const words = piece.children.map(wordsOf).join("");
  return ["br", "li"].includes(piece.tag) ? `${words} ` : words;
}

/**
 * @param {Piece} piece
 * @param {(name: string) => unknown} [follow]
 * @returns {Child}
 */
function drawn(piece, follow) {
  if (typeof piece === "string") return piece;
  const children = piece.children.map((each) => drawn(each, follow));
  const { target } = piece;
  if (target)
    return follow ? h("button.link", { onclick: () => follow(target) }, children) : children;
  const dir = ["p", "h3", "li", "blockquote"].includes(piece.tag) && "auto";
  return h(piece.tag, { dir, start: piece.start }, children);
}

/**
 * @param {string} text
 * @returns {Branch[]}
 */
export function parseMarkdown(text) {
  /** @type {Branch[]} */
  const tree = [];
  for (const { tag, lines, start } of blocksOf(text)) {
    const children = inline(joined(lines));
    const last = tree.at(-1);
    if (tag !== "ul" && tag !== "ol") tree.push({ tag, children });
    else if (last?.tag === tag) last.children.push({ tag: "li", children });
    else tree.push({ tag, start, children: [{ tag: "li", children }] });
  }
  return tree;
}

/** @typedef {{tag: string, lines: string[], start?: number}} Block Each list item is one. */

/** @param {string} text */
function blocksOf(text) {
  /** @type {Block[]} */
  const blocks = [];
  /** @type {Block | null} */
  let open = null;
  for (const line of text.split(/\r\n?|\n/)) {
    const block = blockOf(line);
    const goesOn = block.tag === "p" || (block.tag === "blockquote" && open?.tag === block.tag);
    if (!line.replace(QUOTE, "$1").trim()) {
      open = null;
    } else if (open && goesOn) {
      open.lines.push(...block.lines);
    } else {
      blocks.push(block);
      open = ["h3", "hr"].includes(block.tag) ? null : block;
    }
  }
  return blocks;
}

/**
 * @param {string} line
 * @returns {Block}
 */
function blockOf(line) {
  if (RULE.test(line)) return { tag: "hr", lines: [] };
  const heading = line.match(HEADING);
  if (heading) return { tag: "h3", lines: [heading[1]] };
  const quote = line.match(QUOTE);
  if (quote) return { tag: "blockquote", lines: [quote[1]] };
  const item = line.match(ITEM);
  if (!item) return { tag: "p", lines: [line] };
  if (item[1]) return { tag: "ol", lines: [item[2]], start: Number(item[1]) };
  return { tag: "ul", lines: [item[2]] };
}

/** @param {string[]} lines */
function joined(lines) {
  const ended = lines.map((line) => {
    const words = line.trim().replace(/\\$/, "");
    return WRAPPED.test(line) ? `${words} ` : `${words}\n`;
  });
  return ended.join("").trim();
}

/**
 * Bold, italic and line breaks. A mark that nothing closes stays as it was typed.
 * @param {string} text
 */
function inline(text) {
  const tokens = text.split(MARKS).filter(Boolean);
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Map<string, number>} Where in `pieces` each open mark stands. */
  const opened = new Map();
  tokens.forEach((token, index) => {
    if (!/^(\*{1,3}|_{1,3})$/.test(token)) {
      pieces.push(...plain(token));
      return;
    }
    const before = tokens[index - 1]?.at(-1) ?? "";
    const after = tokens[index + 1]?.[0] ?? "";
    const from = opened.get(token);
    if (from !== undefined && !NEVER_LAST.test(before) && !WORD.test(after)) {
      const [, ...children] = pieces.splice(from);
      pieces.push(stressed(token.length, children));
      for (const [mark, place] of opened) if (place >= from) opened.delete(mark);
      return;
    }
    if (!WORD.test(before) && !NEVER_FIRST.test(after)) opened.set(token, pieces.length);
    pieces.push(token);
  });
  return pieces;
}

/**
 * @param {string} token
 * @returns {Piece[]}
 */
function plain(token) {
  if (/^\\[!-/:-@[-`{-~]$/.test(token)) return [token[1]];
  const link = token.match(NAME_LINK);
  // Of `[[Page#Heading]]`, the heading is what an encounter would be called.
  if (link)
    return [
      { tag: "link", target: link[1].split("#").at(-1) || link[1], children: [link[2] ?? link[1]] },
    ];
  const parts = token.split(/(\n)/).filter(Boolean);
  return parts.map((part) => (part === "\n" ? { tag: "br", children: [] } : part));
}

/**
 * @param {number} marks
 * @param {Piece[]} children
 * @returns {Branch}
 */
function stressed(marks, children) {
  if (marks === 1) return { tag: "em", children };
  return { tag: "strong", children: marks === 2 ? children : [{ tag: "em", children }] };
}
