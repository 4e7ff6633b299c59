// Heroes, allies and bystanders, as the GM sees them.

/** @import { App } from "../table/app.js" */
import { everyone } from "../core/cast.js";
import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { castList, figureButtons } from "../table/figures.js";
import { waysToMake } from "../table/new-hero.js";
import { field, form, numberInput, submit } from "../ui/forms.js";
import { button, folded, panel, pinned } from "../ui/widgets.js";
import { openCharacter } from "./character.js";
import { whoBoxes } from "./ticks.js";

/** @param {App} app */
export function heroesPanel(app) {
  const { heroes, fight } = app.table.view;
  const aside = heroes.filter((hero) => fight && !fight.fighters.includes(hero.id));
  const rows = (/** @type {Api.Figure[]} */ figures) =>
    castList(app, figures, { pick: (hero) => openCharacter(app, hero) });
  return panel(
    "Heroes",
    !heroes.length &&
      h(
        "p.quiet",
        inBrowser() ? "Add a hero for each player." : "Players make their own when they join.",
      ),
    rows(heroes.filter((hero) => !aside.includes(hero))),
    aside.length > 0 && folded(`Not in the fight (${aside.length})`, rows(aside)),
    !fight &&
      (!heroes.length || inBrowser()) &&
      button("Add a hero", () => openAddHero(app), "link"),
  );
}

/**
 * Null if none of them is in play.
 * @param {App} app
 * @param {string} title
 * @param {Api.Figure[]} [figures]
 */
export function castPanel(app, title, figures = []) {
  const inPlay = figures.filter((figure) => !figure.hidden);
  if (!inPlay.length) return null;
  return panel(title, castList(app, inPlay, { pick: (figure) => openCharacter(app, figure) }));
}

/** @param {App} app */
export function openAddHero(app) {
  app.page.open("Add a hero", (close) => waysToMake(app, close));
}

/** @param {App} app */
export function openAnyone(app) {
  app.page.open("Who?", (close) => {
    const figures = everyone(app.table.view).filter((figure) => !figure.hidden);
    if (!figures.length) return h("p", "Nobody is in play.");
    return figureButtons(figures, (figure) => {
      close();
      openCharacter(app, figure);
    });
  });
}

/** @param {App} app */
export function openAwardXp(app) {
  app.page.open("Award XP", (close) =>
    form(
      (answers) =>
        app.act(
          { type: "award_xp", xp: Number(answers.text("xp")), who: answers.all("who") },
          close,
        ),
      field("XP for each", numberInput("xp", { value: 2, min: 1, required: true })),
      whoBoxes("To whom?", app.table.view.heroes),
      pinned(submit("Award it")),
    ),
  );
}
