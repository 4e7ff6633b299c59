// Choosing who fights, with the odds of it.

/** @import { App } from "../table/app.js" */
/** @import { Prep } from "./prep/prep.js" */
import { idsOf } from "../core/cast.js";
import { NoAnswer, Refusal } from "../core/client.js";
import { h } from "../core/dom.js";
import { Answers, controlOf, form, submit } from "../ui/forms.js";
import { button, pinned } from "../ui/widgets.js";
import { openAdvice } from "./advice.js";
import { openResize } from "./prep/resizing.js";
import { inventButtons } from "./rulings.js";
import { whoBoxes } from "./ticks.js";

/** Below this chance for the heroes, an encounter offers to be made easier. */
const POOR_CHANCE = 0.25;

/**
 * Those who could fight here.
 * @param {Api.Figure[]} figures
 */
function standing(figures) {
  return figures.filter((each) => each.condition !== "out" && !each.numberless && !each.elsewhere);
}

/** @param {Prep} prep */
export function openStartFight(prep) {
  const { app } = prep;
  const { table, page } = app;
  /** @type {string[]} Those who have a box to tick. */
  let listed = [];
  /** @type {string[]} */
  let ticked = [];
  /** @type {Api.Odds | null} */
  let odds = null;

  /** With no foe ticked, the button offers in so many words to bring in all that are kept. */
  function keptOnOffer() {
    const foes = standing(table.view.foes);
    return foes.some((foe) => ticked.includes(foe.id) || !foe.hidden) ? [] : idsOf(foes);
  }

  async function weigh() {
    const asked = ticked;
    odds = null;
    page.redraw();
    const answer = await oddsOf(app, [...ticked, ...keptOnOffer()]);
    if (asked === ticked) odds = answer;
    page.redraw();
  }

  /** The ticks and the odds follow whoever comes or goes while the dialog is open. */
  function followCast() {
    const { heroes, allies = [], foes } = table.view;
    const everyone = standing([...heroes, ...allies, ...foes]);
    if (idsOf(everyone).join() === listed.join()) return;
    ticked = idsOf(
      everyone.filter(({ id, away, hidden }) =>
        listed.includes(id) ? ticked.includes(id) : !away && !hidden,
      ),
    );
    listed = idsOf(everyone);
    if (standing(foes).length) queueMicrotask(weigh); // it redraws, and this is a redraw
  }

  /** @param {Event} event */
  function onTick(event) {
    const element = controlOf(event).form;
    if (element) ticked = new Answers(element).all("who");
    weigh();
  }

  /** @param {() => void} close */
  function easierButton(close) {
    const { current } = prep;
    if (!current?.foes.names.length || (odds?.heroes_win ?? 1) >= POOR_CHANCE) return null;
    function resize() {
      close();
      if (current) openResize(prep, current);
    }
    return button("Make it easier first", resize, "primary");
  }

  page.open("Start a fight", (close) => {
    followCast();
    const { heroes, allies = [], foes } = table.view;
    if (!standing(foes).length) {
      const again = () => {
        close();
        openStartFight(prep);
      };
      const advice =
        "There is nobody with numbers to fight. Add foes, or start an encounter that has some.";
      return [h("p", advice), inventButtons(app, again)];
    }
    const kept = keptOnOffer();
    const easier = easierButton(close);
    const order = table.book.rolls_initiative ? "Roll initiative!" : "Fight!";
    const label = kept.length
      ? `Bring in all ${kept.length} kept, and ${order.toLowerCase()}`
      : order;
    return form(
      (answers) => app.act({ type: "start_fight", who: [...answers.all("who"), ...kept] }, close),
      whoBoxes("Heroes", standing(heroes), onTick),
      standing(allies).length > 0 && whoBoxes("Allies", standing(allies), onTick),
      whoBoxes(
        kept.length ? "Foes: none is in play, so tick those who fight" : "Foes",
        standing(foes),
        onTick,
      ),
      button("What matters in this fight?", () => openAdvice(app, [...ticked, ...kept]), "slight"),
      pinned(
        h(
          "p.warning",
          { role: "status" },
          kept.length > 0 && "Against all of them: ",
          h("b", odds?.text ?? "Working out the odds…"),
          " ",
          odds?.length,
        ),
        easier,
        submit(label, { class: kept.length || easier ? "big plain" : "big" }),
      ),
    );
  });
}

/**
 * @param {App} app
 * @param {string[]} ids
 * @returns {Promise<Api.Odds>}
 */
async function oddsOf({ client }, ids) {
  if (!ids.length) return { text: "Tick who fights." };
  try {
    return /** @type {Api.Odds} */ (
      await client.getSlowly(`odds?${new URLSearchParams(ids.map((id) => ["who", id]))}`)
    );
  } catch (error) {
    if (error instanceof Refusal || error instanceof NoAnswer) return { text: error.message };
    throw error;
  }
}
