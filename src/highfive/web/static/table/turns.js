// Turns that are not one punch: attacking several or anyone, helping and healing. Tags, which
// take no turn, are in tags.js.

/** @import { Answers } from "../ui/forms.js" */
/** @import { App } from "./app.js" */
import { everyone, groupAlike, numberOf, present } from "../core/cast.js";
import { h } from "../core/dom.js";
import { checkbox, form, submit } from "../ui/forms.js";
import { button, folded, pinned } from "../ui/widgets.js";
import { figureButtons } from "./figures.js";
import { Modifier } from "./modifier.js";
import { pickTrait } from "./traits.js";

/**
 * A button for each of these that a character has a use for now.
 * @param {App} app
 * @param {string} who
 * @param {Modifier} [modifier]
 * @param {() => void} [onDone]
 */
export function turnButtons(app, who, modifier = new Modifier(), onDone = undefined) {
  const { table } = app;
  const attacks = table.offered("attack", who).length > 0;
  // The GM's view lists no help or healing, since the GM may act for anyone.
  const may = (/** @type {"help" | "heal"} */ type) =>
    table.view.me.gm || table.offered(type, who).length > 0;
  return [
    attacks && button("Attack several, or anyone", () => openAttack(app, who, modifier, onDone)),
    may("help") && button("Help someone", () => openHelp(app, who, onDone)),
    may("heal") && button("Heal someone", () => openHeal(app, who, modifier, onDone)),
  ];
}

/**
 * @param {App} app
 * @param {string} who
 * @param {Modifier} [modifier]
 * @param {() => void} [onDone]
 */
export function openAttack(app, who, modifier = new Modifier(), onDone = undefined) {
  const { table, page } = app;
  page.open("Attack whom?", (close) => {
    const attacks = table.offered("attack", who);
    const [usual] = attacks;
    const action = usual?.action;
    if (action?.type !== "attack") return null;

    /** @param {Answers} answers */
    const send = (answers) => {
      const [against, ...also] = answers.all("target");
      if (!against) return page.tell("Tick at least one target.");
      const waive = answers.ticked("waive");
      const byTargets = table.book.steps_for_targets;
      const spread = waive ? 0 : byTargets[Math.min(also.length, byTargets.length - 1)];
      const steps = (usual.steps ?? 0) + spread;
      const label = `Attack ${[against, ...also].map((id) => table.find(id)?.name).join(", ")}`;
      const option = { ...usual, label, steps, action: { ...action, against, also, waive } };
      pickTrait(app, "Attack with", option, modifier, both(close, onDone));
    };

    const fighters = table.view.fight?.fighters ?? [];
    const targets = others(app, who).filter(
      ({ id, condition }) => fighters.includes(id) && condition !== "out",
    );
    const opposed = targets.filter(({ id }) => attacks.some((each) => each.action.against === id));
    const rest = targets.filter((figure) => !opposed.includes(figure));
    const cost = table.book.modifiers[table.book.extra_target_steps];
    return form(
      send,
      targetBoxes(opposed),
      rest.length > 0 && folded("Anyone else in the fight", targetBoxes(rest)),
      pinned(
        checkbox("waive", `Waive the ${cost} for each extra target`),
        submit("Choose the trait"),
      ),
    );
  });
}

/** @param {Api.Figure[]} figures */
function targetBoxes(figures) {
  const { alone, crowds } = groupAlike(figures);
  /**
   * @param {Api.Figure} figure
   * @param {string} label
   */
  const box = ({ id, name }, label) =>
    checkbox("target", h("bdi", label), { value: id, "aria-label": name });
  return [
    h(
      "div.boxes",
      alone.map((figure) => box(figure, figure.name)),
    ),
    crowds.map((crowd) =>
      h(
        "fieldset",
        h("legend", crowd[0].stem),
        h(
          "div.boxes",
          crowd.map((figure) => box(figure, numberOf(figure))),
        ),
      ),
    ),
  ];
}

/**
 * @param {App} app
 * @param {string} who
 * @param {() => void} [onDone]
 */
export function openHelp(app, who, onDone) {
  const round = app.table.view.fight?.round;
  app.page.open("Help whom?", (close) =>
    whomButtons(
      app,
      app.table.offered("help", who),
      others(app, who).filter(({ condition }) => condition !== "out"),
      ({ id: whom }) => app.act({ type: "help", who, whom, round }, both(close, onDone)),
    ),
  );
}

/**
 * @param {App} app
 * @param {string} who
 * @param {Modifier} [modifier]
 * @param {() => void} [onDone]
 */
export function openHeal(app, who, modifier = new Modifier(), onDone = undefined) {
  const { table, page } = app;
  const round = table.view.fight?.round;
  page.open("Heal whom?", (close) => {
    const offered = table.offered("heal", who);
    const hurt = inPlay(app).filter(({ condition }) => condition !== "unhurt");
    return whomButtons(app, offered, hurt, ({ id: whom, name }) => {
      /** @type {Api.Offered} */
      const option = {
        label: `Heal ${name}`,
        action: { type: "heal", who, whom, round },
        throws: ["task", "healing"],
        rating: 0,
        steps: offered[0]?.steps,
      };
      pickTrait(app, `Heal ${name} with`, option, modifier, both(close, onDone));
    });
  });
}

/**
 * Those whom the view's options name come first, and the rest are folded away.
 * @param {App} app
 * @param {Api.Offered[]} offered
 * @param {Api.Figure[]} figures
 * @param {(figure: Api.Figure) => unknown} pick
 */
function whomButtons(app, offered, figures, pick) {
  if (!figures.length) return h("p", "Nobody needs it now.");
  if (app.table.view.me.gm) return figureButtons(figures, pick);
  const named = offered.map(({ action }) => "whom" in action && action.whom);
  const usual = figures.filter(({ id }) => named.includes(id));
  const rest = figures.filter(({ id }) => !named.includes(id));
  return [
    figureButtons(usual, pick),
    rest.length > 0 && folded("Someone else", figureButtons(rest, pick, [])),
  ];
}

/** @param {App} app */
function inPlay({ table }) {
  return present(table.view, everyone(table.view));
}

/**
 * @param {App} app
 * @param {string} who
 */
function others(app, who) {
  return inPlay(app).filter((figure) => figure.id !== who);
}

/**
 * @param {() => void} first
 * @param {() => void} [second]
 */
function both(first, second) {
  return () => {
    first();
    second?.();
  };
}
