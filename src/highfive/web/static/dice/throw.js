// The throw: dice tumble and land, their sum meets the target, and only then comes the verdict.
// dice.css holds the timing of those steps.

/** @import { Die } from "./faces.js" */
import { h } from "../core/dom.js";
import { rattle, sayVerdict } from "./effects.js";
import { countedFace, faceOf } from "./faces.js";

const VERDICT_MS = 680;
const THROW_MS = 900;
/** One die has no sum to work through. */
const ONE_DIE_SOONER_MS = 240;
const FACES_IN_FLIGHT = 3;

/**
 * @typedef {"critical" | "success" | "partial" | "failure" | "fumble" | "damage"} Tone
 *
 * @typedef {object} Throw Every word of it comes from the rules.
 * @property {string} purpose Whose it is and what for.
 * @property {string} aim What it needs.
 * @property {Die[]} dice Those that count.
 * @property {Die[]} [dropped] Any others. They land with the rest, and then fade.
 * @property {string} sign What stands between the dice.
 * @property {number | null} value What they come to, unless there is only one.
 * @property {string} comparison
 * @property {string} flourish Such as "Doubles!", for a throw that has earned one.
 * @property {string} verdict
 * @property {Tone} tone
 */

export function wantsMotion() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * A throw as it ends. `playThrow` leads up to that.
 * @param {Throw} thrown
 */
export function throwView({
  purpose,
  aim,
  dice,
  dropped = [],
  sign,
  value,
  comparison,
  flourish,
  verdict,
  tone,
}) {
  return h(
    "div.throw",
    { "data-tone": tone, "aria-hidden": true, class: flourish && "flourished" },
    h("p.purpose", h("b", { dir: "auto" }, purpose), " ", h("span", aim)),
    h(
      "p.sum",
      dice.map((die, index) => [index > 0 && h("span.sign", sign), flyingDie(die)]),
      value !== null && h("span.value", `= ${value}`),
    ),
    dropped.length > 0 && h("p.dropped", h("span", "Dropped"), dropped.map(flyingDie)),
    h("p.meets", h("span.comparison", comparison), flourish && h("b.flourish", flourish)),
    h("p.outcome", h("b", verdict)),
  );
}

/** @param {Die} die */
function flyingDie(die) {
  const { counts } = die;
  const glimpses = Array.from({ length: FACES_IN_FLIGHT }, () =>
    faceOf({ counts, face: 1 + Math.floor(Math.random() * counts.length) }),
  );
  return h("span.flying", countedFace(die), h("span.glimpses", glimpses));
}

/**
 * Play a throw that has just been put on the page. Any key skips to its end, as does a tap on
 * `tapped`. With reduced motion it is there already.
 * @param {Element} view From `throwView`.
 * @param {Throw} thrown
 * @param {Element} tapped
 * @returns {Promise<boolean>} Whether it was watched to the end.
 */
export function playThrow(view, thrown, tapped) {
  if (!wantsMotion()) {
    sayVerdict(thrown);
    return Promise.resolve(false);
  }
  const sooner = thrown.value === null ? ONE_DIE_SOONER_MS : 0;
  view.setAttribute("style", `--verdict-at: ${VERDICT_MS - sooner}ms`);
  view.classList.add("playing");
  rattle();

  return new Promise((resolve) => {
    const listening = new AbortController();
    let hasVerdict = false;
    const timers = [
      setTimeout(giveVerdict, VERDICT_MS - sooner),
      setTimeout(() => end(true), THROW_MS - sooner),
    ];
    function giveVerdict() {
      if (!hasVerdict) sayVerdict(thrown);
      hasVerdict = true;
    }
    /** @param {boolean} watched */
    function end(watched) {
      timers.forEach(clearTimeout);
      listening.abort();
      giveVerdict();
      view.classList.remove("playing");
      resolve(watched);
    }
    /** @param {Event} event */
    function skip(event) {
      event.preventDefault();
      end(false);
    }
    tapped.addEventListener("click", skip, { signal: listening.signal });
    addEventListener("keydown", skip, { signal: listening.signal, capture: true });
  });
}

/**
 * Play some throws over the page, one after another. The last stays a moment longer, while the page
 * can be used again.
 * @param {Element} front What to put them in, so that nothing covers them.
 * @param {Throw[]} throws
 * @returns {Promise<boolean>} Whether they were watched to the end.
 */
export async function playOver(front, throws) {
  document.querySelector(".throwing")?.remove();
  const cover = h("div.throwing");
  front.append(cover);
  for (const thrown of throws) {
    const view = throwView(thrown);
    cover.replaceChildren(view);
    if (!(await playThrow(view, thrown, cover))) {
      cover.remove();
      return false;
    }
  }
  cover.classList.add("over");
  cover.addEventListener("click", () => cover.remove());
  cover.addEventListener("animationend", ({ target }) => target === cover && cover.remove());
  return true;
}
