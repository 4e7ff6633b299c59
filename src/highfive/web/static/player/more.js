// What a character can do besides rolling a trait. It waits behind one button.

/** @import { App } from "../table/app.js" */
/** @import { Modifier } from "../table/modifier.js" */
import { everyone } from "../core/cast.js";
import { h } from "../core/dom.js";
import { figureButtons } from "../table/figures.js";
import { optionButton } from "../table/options.js";
import { portraitButtons, portraitOf } from "../table/pictures.js";
import { openThrow } from "../table/story.js";
import { openTags, tagControls } from "../table/tags.js";
import { pickTrait } from "../table/traits.js";
import { turnButtons } from "../table/turns.js";
import { button, buttonRow } from "../ui/widgets.js";

/**
 * @param {App} app
 * @param {Api.Figure} character
 * @param {Modifier} modifier
 */
export function openMore(app, { id: who, name }, modifier) {
  const { table, page } = app;
  page.open(name, (close) => {
    const characters = table.view.me.characters ?? [];
    const figure = characters.find(({ id }) => id === who);
    if (!figure) return null;
    // While a roll is wanted, a tap on the sheet makes that one.
    const isWanted = table.options.some(({ due, action }) => due && action.who === who);
    const [free] = table.offered("roll", who);
    const leaving = [...table.offered("flee", who), ...table.offered("retreat")];
    return [
      buttonRow(
        turnButtons(app, who, modifier, close),
        isWanted &&
          free &&
          button("Roll for something else", () =>
            pickTrait(app, "Roll for something else", free, modifier, close),
          ),
        button("Throw dice", () => openThrow(app)),
        everyone(table.view).length > 1 &&
          button("Tag someone else", () => pickWhomToTag(app, who)),
      ),
      tagControls(app, figure, close),
      h("div.row.portrait-row", portraitOf(app, figure), portraitButtons(app, figure)),
      buttonRow(
        leaving.map((option) => optionButton(app, option, "danger", { onDone: close })),
        characters.length > 1 &&
          button("Stop playing them", () => app.act({ type: "let_go", who })),
      ),
    ];
  });
}

/**
 * @param {App} app
 * @param {string} who
 */
function pickWhomToTag(app, who) {
  app.page.open("Tag whom?", (close) => {
    const others = everyone(app.table.view).filter(({ id }) => id !== who);
    if (!others.length) return h("p", "Nobody else is here.");
    return figureButtons(others, ({ id }) => {
      close();
      openTags(app, id);
    });
  });
}
