// The forms that ask for a name and a join code, or for a personal link.

/** @import { Props } from "../core/dom.js" */
import { field, form, input, submit } from "./forms.js";
import { folded } from "./widgets.js";

export const NO_LINK = "That is not a whole personal link. Copy all of it, and paste it again.";

/**
 * @param {(code: string, name: string) => unknown} join
 * @param {string | null} [code] The one that came with the link.
 * @param {Props} [name] More props for the name's field.
 */
export function joinForm(join, code, name) {
  const typing = { required: true, autocapitalize: "characters", spellcheck: "false" };
  return form(
    (answers) => join(answers.text("code"), answers.text("name")),
    field("Your name", input("name", { required: true, maxlength: 80, autofocus: true, ...name })),
    field("The code on the GM’s screen", input("code", { value: code, maxlength: 40, ...typing })),
    submit("Join", { class: "big" }),
  );
}

/** @param {(pasted: string) => unknown} follow */
export function personalLinkFold(follow) {
  return folded(
    "I have a personal link",
    form(
      (answers) => follow(answers.text("personal")),
      field("Paste it here, whatever its address", input("personal", { required: true })),
      submit("Return to my seat"),
    ),
  );
}
