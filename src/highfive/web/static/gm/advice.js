// What matters in a fight, as a chart.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { Lookup } from "./lookup.js";

/**
 * @param {App} app
 * @param {string[]} [who] Those who would fight. Left out, the running fight.
 */
export function openAdvice(app, who = []) {
  const query = new URLSearchParams(who.map((id) => ["who", id]));
  /** @type {Lookup<Api.FightAdvice>} */
  const advice = new Lookup(app, `advice?${query}`);
  app.page.open("What matters in this fight?", () => [
    !who.length && oddsNow(app),
    advice.draw(({ text, method, chart }) => [
      h("img.chart", { src: `data:image/svg+xml,${encodeURIComponent(chart)}`, alt: text }),
      h("p.quiet", method),
    ]),
  ]);
}

/** @param {App} app */
function oddsNow({ table }) {
  const { odds } = table.screen;
  return odds && h("p", h("b", odds.text), ". Only you see this. ", odds.length, " ", odds.method);
}
