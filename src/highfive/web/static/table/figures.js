// Heroes and foes: their rows, their health, and buttons to pick one by.

/** @import { App } from "./app.js" */
import { groupAlike, numberOf, stateOf } from "../core/cast.js";
import { h } from "../core/dom.js";
import { boldName, tag } from "../ui/widgets.js";
import { portraitOf } from "./pictures.js";

/** @typedef {(figure: Api.Figure) => unknown} Pick */

/** @param {Api.Figure} figure */
export function healthBar({ health, full_health, numberless }) {
  if (numberless || typeof health !== "number" || !full_health) return null;
  const share = Math.min(health / full_health, 1);
  let style = "well";
  if (share <= 0.5) style = "low";
  if (share <= 0.25) style = "critical";
  return h(
    "span.meter",
    { "aria-hidden": true },
    h("i", { class: style, style: `width: ${share * 100}%` }),
  );
}

/**
 * @param {App} app
 * @param {Api.Figure} figure With its sheet.
 * @param {boolean} isHero
 */
export function vitals({ table }, figure, isHero) {
  const weapon = figure.weapon ?? figure.sheet?.character.weapon ?? 0;
  const armor = figure.armor ?? figure.sheet?.character.armor ?? 0;
  const pair = (/** @type {string} */ label, /** @type {unknown} */ value) =>
    h("span", `${label} `, h("b", `${value}`));
  return h(
    "div",
    h(
      "p.vitals",
      pair("Health", `${figure.health}/${figure.full_health}`),
      pair("Weapon", weapon < 0 ? weapon : `+${weapon}`),
      pair("Armor", armor),
      isHero && table.book.karma && pair("Karma", figure.karma),
      isHero && pair("XP", figure.xp),
      figure.condition === "out" && tag("out", "bad"),
      figure.note && tag(figure.note, "note"),
      wornTags(figure),
    ),
    healthBar(figure),
  );
}

/** @param {Api.Figure} figure */
function wornTags({ tags = [] }) {
  return tags.map(({ name, effect }) => tag(effect ? `${name} (${effect})` : name, "worn"));
}

/**
 * Short remarks on where someone stands.
 * @param {App} app
 * @param {Api.Figure} figure
 */
function tagsOf({ table }, figure) {
  const { fight, bystanders = [] } = table.view;
  const couldFight = !figure.hidden && figure.condition !== "out" && !bystanders.includes(figure);
  const aside = fight && couldFight && !figure.numberless && !fight.fighters.includes(figure.id);
  const tags = [
    figure.away && !fight?.fighters.includes(figure.id) && tag("away"),
    aside && !figure.away && tag("not fighting"),
    figure.choosing && tag("may reroll"),
    figure.side && tag(figure.side === "foes" ? "with the foes" : "standing by"),
    figure.note && tag(figure.note, "note"),
    ...wornTags(figure),
  ];
  return tags.filter(Boolean).map((each) => [" ", each]);
}

/**
 * A row for each figure, or for each crowd of like ones. With `pick` they are buttons.
 * @param {App} app
 * @param {Api.Figure[]} figures
 * @param {{pick?: Pick, wounds?: Map<string, number>}} [extras] `wounds` are those just taken.
 */
export function castList(app, figures, { pick, wounds } = {}) {
  const { alone, crowds } = groupAlike(figures);
  return h(
    "div.cast",
    { key: "cast" },
    alone.map((figure) => figureRow(app, figure, pick, wounds?.get(figure.id))),
    crowds.map((crowd) => [
      crowdRow(crowd, pick, [], portraitOf(app, crowd[0])),
      crowd.map((figure) => {
        const tags = tagsOf(app, figure);
        return tags.length > 0 && h("small", h("bdi", figure.name), tags);
      }),
    ]),
  );
}

/**
 * @param {App} app
 * @param {Api.Figure} figure
 * @param {Pick} [pick]
 * @param {number} [wound]
 */
function figureRow(app, figure, pick, wound) {
  const toAct = app.table.view.fight?.waiting.includes(figure.id);
  const props = { key: figure.id, class: figure.condition, onclick: pick && (() => pick(figure)) };
  return h(
    pick ? "button.figure" : "div.figure",
    props,
    h(
      "span.who",
      portraitOf(app, figure),
      boldName(figure.name),
      figure.player && [" ", h("small", h("bdi", figure.player))],
      toAct && !pick && [" ", tag("to act")],
      tagsOf(app, figure),
    ),
    h("span.state", wound ? [h("strong.wound", `−${wound}`), " "] : null, stateOf(figure)),
    healthBar(figure),
  );
}

/**
 * @param {Api.Figure[]} crowd
 * @param {Pick} [pick]
 * @param {Api.Figure[]} [yellow]
 * @param {Element | null} [portrait]
 */
function crowdRow(crowd, pick, yellow = [], portrait = null) {
  const [{ stem = "" }] = crowd;
  const pips = crowd.map((figure) => {
    const label = `${figure.name}, ${stateOf(figure)}`;
    const props = {
      key: figure.id,
      class: `${figure.condition} ${yellow.includes(figure) ? "primary" : ""}`,
      title: label,
      "aria-label": label,
    };
    const face = [
      numberOf(figure),
      healthBar(figure) ?? (figure.condition === "hurt" && h("small", "hurt")),
    ];
    if (!pick) return h("span.pip", { ...props, role: "img" }, face);
    return h("button.pip", { ...props, onclick: () => pick(figure) }, face);
  });
  return h("div.crowd", { key: `crowd ${stem}` }, portrait, boldName(stem), h("div.pips", pips));
}

/**
 * Buttons to pick one of some figures by, as a target or to act.
 * @param {Api.Figure[]} figures
 * @param {Pick} pick
 * @param {Api.Figure[]} [yellow] Those who stand out. Left out, all of them.
 */
export function figureButtons(figures, pick, yellow = figures) {
  const { alone, crowds } = groupAlike(figures);
  return h(
    "div.targets",
    { key: "targets" },
    alone.map((figure) =>
      h(
        "button.target",
        {
          key: figure.id,
          class: yellow.includes(figure) && "primary",
          onclick: () => pick(figure),
        },
        h("bdi", figure.name),
        " ",
        h("small", stateOf(figure)),
      ),
    ),
    crowds.map((crowd) => crowdRow(crowd, pick, yellow)),
  );
}
