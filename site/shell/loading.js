// The box that shows Python's progress, or why it did not start. templates/loading.html has it.

import { NoAnswer, Refusal } from "../core/client.js";
import { byId, h } from "../core/dom.js";
import { button, buttonRow } from "../ui/widgets.js";
import { Stopped } from "./python.js";

/** too-old.js has told such a browser so. */
export function isTooOld() {
  return document.documentElement.matches(".too-old");
}

/** @param {number} share */
export function showProgress(share) {
  const bar = document.querySelector("#loading progress");
  const words = document.querySelector("#loading label span");
  if (!bar || !words) return; // The page has started, and this is a takeover.
  if (share < 1) bar.setAttribute("value", String(share));
  else bar.removeAttribute("value");
  words.textContent = share < 1 ? `Loading High Five: ${Math.floor(share * 100)}%` : "Starting…";
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function showFailure(error, retry) {
  const isExpected = [Stopped, Refusal, NoAnswer].some((kind) => error instanceof kind);
  // What is left is a script that did not arrive, or a fault of the page's own.
  const why = isExpected ? /** @type {Error} */ (error) : new Stopped("download", String(error));
  const box = byId("loading");
  const before = [...box.childNodes];
  function tryAgain() {
    box.replaceChildren(...before);
    retry();
  }
  const way = error instanceof Refusal ? ["home.html", "Your campaigns"] : ["./", "Front page"];
  box.hidden = false;
  box.replaceChildren(
    h("p.alert", { role: "alert" }, why.message),
    buttonRow(
      button("Try again", tryAgain, "primary"),
      !document.body.matches(".front") && h("a.button", { href: way[0] }, way[1]),
    ),
  );
}
