// What has happened to a player since they last acted or looked. A touch of the page is a look,
// and what was seen then stays only until there is something newer.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { seqOf } from "../core/log.js";
import { isNumber } from "../core/storage.js";
import { result } from "../table/dice.js";
import { answerView } from "../table/story.js";
import { ownThrows } from "../table/throws.js";
import { Lesson } from "./lesson.js";

export class News {
  #app;
  #lesson;
  /** @type {number | null} Lines up to this `seq` are no longer drawn. */
  #after = null;
  /** The latest line that has been scrolled to. */
  #scrolledTo = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#lesson = new Lesson(app);
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.#look(), true);
    app.afterEachView(() => this.#scrollToLatest());
  }

  draw() {
    const app = this.#app;
    const last = lastEntry(app);
    if (last && isOwnAnswer(app, last)) return answerView(last);
    const undone = last?.undoes ? last : null;
    const lines = this.#lines();
    const roll = this.#roll(lines);
    const at = roll ? seqOf(roll) : Infinity;
    return [
      paragraph(lines.filter(({ seq }) => seq < at)),
      roll && result(app, roll),
      paragraph(lines.filter(({ seq }) => seq > at)),
      undone && answerView(undone),
      this.#lesson.draw(roll),
    ];
  }

  get #key() {
    return `looked:${this.#app.table.view.me.id}`;
  }

  #look() {
    const { table, memory } = this.#app;
    const isCovered = document.querySelector("dialog, .throwing");
    if (table.loaded && !isCovered) memory.remember(this.#key, table.view.seq);
  }

  #lines() {
    const { table, memory } = this.#app;
    const { me, seq } = table.view;
    const lines = me.news_lines ?? [];
    // A campaign that was put back from a backup has a shorter log.
    const remembered = memory.recall(this.#key, isNumber) ?? 0;
    const looked = remembered > seq ? 0 : remembered;
    if (this.#after === null || lines.some((line) => line.seq > looked)) this.#after = looked;
    const after = this.#after;
    return lines.filter((line) => line.seq > after);
  }

  /**
   * The roll to draw with its dice: one that may be rerolled, or the seat's own in the latest news.
   * @param {Api.NewsLine[]} lines
   */
  #roll(lines) {
    const { log, view } = this.#app.table;
    const chooser = view.me.characters?.find((figure) => figure.choice);
    if (chooser) {
      return log.filter((each) => each.roll && each.who === chooser.id && !each.undone).at(-1);
    }
    const action = this.#actionOf(lines.at(-1));
    const [roll] = ownThrows(
      log.filter(({ first }) => first === action),
      view,
    );
    return roll?.roll && lines.some(({ seq }) => seq === roll.seq) ? roll : undefined;
  }

  /** @param {Api.NewsLine} [line] */
  #actionOf(line) {
    return this.#app.table.log.find(({ seq }) => seq === line?.seq)?.first;
  }

  /** If the news is too long for the dock, the latest action's comes into view. */
  #scrollToLatest() {
    const lines = this.#lines();
    const latest = lines.at(-1);
    const box = document.querySelector(".happened");
    if (!box || !latest || latest.seq === this.#scrolledTo) return;
    this.#scrolledTo = latest.seq;
    const action = this.#actionOf(latest);
    const first = lines.find((line) => this.#actionOf(line) === action);
    const start = box.querySelector(`[data-seq="${first?.seq}"], .result`);
    if (start) box.scrollTop += start.getBoundingClientRect().top - box.getBoundingClientRect().top;
  }
}

/** @param {Api.NewsLine[]} lines */
function paragraph(lines) {
  const spans = lines.map(({ seq, text }) => h("span", { key: seq, "data-seq": seq }, `${text} `));
  return spans.length > 0 && h("p.news", { key: "news" }, spans);
}

/**
 * The log's last entry, if it came while this page was open.
 * @param {App} app
 */
function lastEntry({ table }) {
  const entry = table.log.at(-1);
  return entry && seqOf(entry) > table.arrived ? entry : null;
}

/**
 * Whether an entry is what came of the seat's last action, and that was no roll.
 * @param {App} app
 * @param {Api.Entry} entry
 */
function isOwnAnswer({ table }, entry) {
  return entry.seq === table.view.me.acted && ["throw", "oracle", "undo"].includes(entry.kind);
}
