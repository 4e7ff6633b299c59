// Giving a thing: one that is made on the spot, or some of an encounter's loot.

/** @import { Answers } from "../ui/forms.js" */
/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { buttonForEnter, field, form, input, numberInput, submit, textarea } from "../ui/forms.js";
import { folded, pinned } from "../ui/widgets.js";
import { pictureButton } from "./pictures.js";
import { whomButtons } from "./things.js";

/**
 * @param {App} app
 * @param {{to?: Api.Figure, loot?: Api.Thing, encounter?: string}} [known] What need not be asked.
 */
export function openGive(app, { to, loot, encounter } = {}) {
  /** @type {string | undefined} */
  let picture;

  /**
   * @param {Answers} answers
   * @param {() => void} close
   */
  function send(answers, close) {
    const who = to?.id ?? answers.button;
    if (!who) return app.page.tell("Tap whoever gets it.");
    const number = (/** @type {string} */ name) =>
      answers.text(name) ? Number(answers.text(name)) : undefined;
    const what = answers.text("what");
    const fields = {
      ...(loot ? { name: what, loot: loot.name, encounter } : { line: what }),
      count: number("count"),
      weapon: number("weapon"),
      armor: number("armor"),
      text: answers.text("words"),
    };
    return app.act({ type: "give", who, picture, ...fields }, close);
  }

  function details() {
    return [
      field("Words, which its holder sees", textarea("words", { rows: 2, value: loot?.text })),
      h(
        "div.fields",
        { style: "--field: 4.5rem" },
        field("How many", numberInput("count", { min: 1, value: loot?.count })),
        field("Weapon", numberInput("weapon", { value: loot?.weapon })),
        field("Armor", numberInput("armor", { min: 0, value: loot?.armor })),
      ),
      picture && app.pictures.draw(picture, "Its picture", "picture small"),
      pictureButton(app, picture ? "Change its picture" : "Add a picture", (uploaded) => {
        picture = uploaded;
      }),
    ];
  }

  const what = { required: true, dir: "auto", placeholder: "3 torches, or Axe (Weapon +2)" };
  app.page.open(to ? `A thing for ${to.name}` : "Give a thing", (close) =>
    form(
      (answers) => send(answers, close),
      !to && buttonForEnter(),
      field("What is it?", input("what", { ...what, value: loot?.name, autofocus: !loot })),
      // The words of loot come from the GM's notes, so the GM sees them before a player does.
      loot ? details() : folded("Words, numbers or a picture", details()),
      to ? pinned(submit("Give it")) : whomButtons(app, "Give it to"),
    ),
  );
}
