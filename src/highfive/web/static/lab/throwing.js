// Showing a throw that the server has made and judged.

import { rattle } from "../dice/effects.js";
import { playThrow, throwView } from "../dice/throw.js";

/**
 * @param {Element} form
 * @param {boolean} isNew Whether to play it, or just to show how it ended.
 */
export function showThrow(form, isNew) {
  const stage = form.querySelector("[data-throw]");
  if (isNew) form.querySelector("#thrown")?.scrollIntoView({ block: "nearest" });
  if (!stage) {
    if (isNew) rattle();
    return;
  }
  const thrown = JSON.parse(stage.getAttribute("data-throw") ?? "");
  const view = throwView(thrown);
  stage.replaceChildren(view);
  if (isNew) playThrow(view, thrown, stage);
}
