// Dialogs that add to the story: a line, plain dice, the oracle and a prompt.

/** @import { Child } from "../core/dom.js" */
/** @import { Answers } from "../ui/forms.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import {
  buttonForEnter,
  checkbox,
  controlOf,
  enterMovesOn,
  field,
  form,
  input,
  submit,
} from "../ui/forms.js";
import { buttonRow, tag } from "../ui/widgets.js";
import { Unsaved } from "./unsaved.js";

const USUAL_DICE = ["d6", "2d6", "d20", "d66", "d100"];

/**
 * A box named "secret", for the GM alone. Put it above the buttons that it changes.
 * @param {App} app
 */
export function secretBox({ table }) {
  return table.view.me.gm && checkbox("secret", "In secret");
}

/** @param {App} app */
export function openSay(app) {
  app.page.open("Say a line", (close) => sayForm(app, close));
}

/**
 * @param {App} app
 * @param {() => void} [onDone]
 */
export function sayForm(app, onDone) {
  // The tick is kept with the words and after them, or half of a whisper would be said aloud.
  const typed = new Unsaved(app, "say", { line: "", secret: "" });
  const { me } = app.table.view;
  const mayBeSecret = me.gm || !app.table.runsTheTable;
  /** @param {Answers} answers */
  const send = (answers) =>
    app.act({ type: "say", text: answers.text("line"), secret: answers.ticked("secret") }, () => {
      typed.set("line", "");
      onDone?.();
    });
  const tick = {
    checked: Boolean(typed.text("secret")),
    onchange: (/** @type {Event} */ event) =>
      typed.set("secret", controlOf(event).checked ? "yes" : ""),
  };
  const line = { required: true, dir: "auto", enterkeyhint: "send", ...typed.bound("line") };
  return form(
    send,
    mayBeSecret && checkbox("secret", me.gm ? "In secret" : "Whisper it to the GM", tick),
    h("div.with-button", field("A line for the story", input("line", line)), submit("Say it")),
  );
}

/** @param {App} app */
export function openThrow(app) {
  openAsking(
    app,
    "Throw dice",
    (answers) => ({
      type: "throw",
      what: answers.button || answers.text("what"),
      label: answers.text("label"),
      secret: answers.ticked("secret"),
    }),
    () => [
      field("What for? You may leave this empty.", input("label", { onkeydown: enterMovesOn })),
      // First, because Enter presses a form's first button.
      h(
        "div.with-button",
        field("Any dice", input("what", { placeholder: "3d8+2", autocapitalize: "none" })),
        submit("Throw"),
      ),
      buttonRow(USUAL_DICE.map((value) => submit(value, { value, class: "plain" }))),
    ],
  );
}

/** @param {App} app */
export function openOracle(app) {
  const typed = new Unsaved(app, "oracle", { question: "" });
  openAsking(
    app,
    "Ask the oracle",
    (answers) => ({
      type: "ask_oracle",
      question: answers.text("question"),
      likelihood: /** @type {Api.OracleAsked["likelihood"]} */ (answers.button || "even"),
      secret: answers.ticked("secret"),
    }),
    () => [
      buttonForEnter(),
      field(
        "A question that takes yes or no",
        input("question", { dir: "auto", ...typed.bound("question") }),
      ),
      h(
        "fieldset",
        h("legend", "How likely is a yes?"),
        buttonRow(
          Object.entries(app.table.book.likelihoods).map(([value, label]) =>
            submit(label, { value, class: value !== "even" && "plain" }),
          ),
        ),
      ),
    ],
    () => typed.set("question", ""),
  );
}

/** @param {App} app */
export function openPrompt(app) {
  openAsking(
    app,
    "A prompt",
    (answers) => ({ type: "draw_prompt", secret: answers.ticked("secret") }),
    () => [h("p.quiet", "A few words to spark an idea."), submit("Draw a prompt")],
  );
}

/**
 * A form that stays open to show what came of it, and can be sent again.
 * @param {App} app
 * @param {string} title
 * @param {(answers: Answers) => Api.Action} actionFor
 * @param {() => Child} fields
 * @param {() => void} [onAnswered]
 */
function openAsking(app, title, actionFor, fields, onAnswered) {
  /** @type {Api.Entry | undefined} */
  let answer;
  /** @param {Answers} answers */
  const send = (answers) =>
    app.act(actionFor(answers), (reply) => {
      answer = reply.entries.at(-1);
      onAnswered?.();
    });
  app.page.open(title, () => [answer && answerView(answer), form(send, secretBox(app), fields())]);
}

/**
 * A throw, an answer of the oracle's or a prompt, in large type.
 * @param {Api.Entry} entry
 */
export function answerView(entry) {
  return h(
    "p.answer",
    { key: `answer ${entry.seq}` },
    entry.throw && h("b.total", `${entry.throw.total}`),
    h("span.grow", { dir: "auto" }, entry.text, entry.secret && [" ", tag("secret")]),
  );
}
