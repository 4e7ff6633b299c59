// Calling for a roll, and watching the answers come in.

/** @import { App } from "../table/app.js" */
/** @import { DialogContents } from "../ui/dialog.js" */
/** @import { Answers } from "../ui/forms.js" */
import { h } from "../core/dom.js";
import { isTexts } from "../core/storage.js";
import { Modifier, stepper } from "../table/modifier.js";
import { choose, optionButton } from "../table/options.js";
import { answerOf } from "../table/progress.js";
import { promptFor } from "../table/prompts.js";
import { bound, checkbox, field, form, input, submit } from "../ui/forms.js";
import { boldName, button, panel, pinned } from "../ui/widgets.js";
import { whoBoxes } from "./ticks.js";

const USUAL_TRAIT = "Notice";
const MOST_SHORTCUTS = 6;
const MOST_REMEMBERED = 3;

/**
 * @param {App} app
 * @returns {DialogContents}
 */
export function callForm(app) {
  const { table, page, preferences } = app;
  const modifier = new Modifier();
  const known = commonestTraits(table.view.heroes);
  const lately = preferences.recall("called", isTexts) ?? [];
  const shortcuts = [...new Set([...lately, USUAL_TRAIT, ...known])].slice(0, MOST_SHORTCUTS);
  let trait = "";

  /** @param {string} text */
  function setTrait(text) {
    trait = text;
    page.tell("");
  }

  /**
   * @param {Answers} answers
   * @param {() => void} close
   */
  function call(answers, close) {
    const ticked = answers.all("who");
    const { heroes } = table.view;
    const everyone =
      ticked.length === heroes.length &&
      heroes.every(({ id, away }) => ticked.includes(id) && !away);
    const fields = {
      trait,
      who: everyone ? null : ticked,
      steps: modifier.steps,
      secret: answers.ticked("secret"),
    };
    return app.act({ type: "call_roll", ...fields }, () => {
      preferences.remember("called", [...new Set([trait, ...lately])].slice(0, MOST_REMEMBERED));
      close();
    });
  }

  return (close) =>
    form(
      (answers) => call(answers, close),
      field(
        "Which trait?",
        input("trait", {
          required: true,
          list: "known",
          maxlength: 200,
          ...bound(trait, setTrait),
        }),
      ),
      isUnknown(trait, [USUAL_TRAIT, ...known]) &&
        h("p.quiet", { key: "unknown" }, "No hero’s sheet lists that. Is it spelt as you meant?"),
      h(
        "datalist",
        { id: "known" },
        known.map((value) => h("option", { value })),
      ),
      h(
        "div.row",
        shortcuts.map((name) => button(name, () => setTrait(name))),
      ),
      stepper(app, modifier),
      whoBoxes("Who rolls?", table.view.heroes),
      allyBoxes(table.view),
      openCallWarning(app),
      pinned(checkbox("secret", "Roll it for them in secret"), submit("Call it", { class: "big" })),
    );
}

/**
 * Allies roll only if they are ticked.
 * @param {Api.View} view
 */
function allyBoxes({ allies = [] }) {
  const boxes = allies
    .filter((ally) => !ally.hidden)
    .map(({ id, name }) => checkbox("who", h("bdi", name), { value: id }));
  return boxes.length > 0 && h("fieldset", h("legend", "And any allies"), h("div.ticks", boxes));
}

/**
 * @param {string} typed
 * @param {string[]} known
 */
function isUnknown(typed, known) {
  const text = typed.trim().toLowerCase();
  return text !== "" && !known.some((name) => name.toLowerCase().includes(text));
}

/** @param {Api.Figure[]} heroes */
function commonestTraits(heroes) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { name } of heroes.flatMap((hero) => hero.sheet?.character.traits ?? [])) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/** @param {App} app */
export function openCallWarning({ table }) {
  const { call } = table.view;
  if (!call?.asks.some((ask) => !ask.answered)) return null;
  return h("p.warning", `This drops the call for ${call.label}, which is still open.`);
}

/**
 * @param {App} app
 * @param {Api.CallView} call
 * @param {boolean} isNext Whether play is waiting for it.
 */
export function callPanel(app, call, isNext) {
  const answered = call.asks.filter((ask) => ask.answered).length;
  const waitsForPlayer = call.asks.some((ask) => !ask.answered && app.table.find(ask.who)?.player);
  const leads = isNext && !waitsForPlayer;
  const endings = app.table
    .offered("end_call")
    .map((option, index) => optionButton(app, option, leads && index === 0 ? "primary" : ""));
  return panel(
    call.label,
    h(
      "div.asks",
      call.asks.map((ask) => askRow(app, ask)),
    ),
    call.outcome && h("p.headline", call.outcome),
    h(
      "div.spread",
      h("span.quiet", `${answered} of ${call.asks.length} answered`),
      h("div.row", endings),
    ),
  );
}

/**
 * @param {App} app
 * @param {Api.AskView} ask
 */
function askRow(app, ask) {
  const { table } = app;
  const [answer] = table.offered("answer", ask.who);
  const karma = ask.answered && !ask.verdict ? table.offered("spend_karma", ask.who) : [];
  const chance = table.aim(ask.rating ?? 0, ask.steps ?? 0).percent;
  return h(
    "div.stack",
    { key: ask.who },
    h(
      "div.spread",
      h("span", boldName(ask.name), " ", h("small", `${ask.trait} ${chance}`)),
      answer ? button("Roll for them", () => choose(app, answer), "link") : answerOf(ask),
    ),
    karma.length > 0 && promptFor(app, karma, new Modifier(), false),
  );
}
