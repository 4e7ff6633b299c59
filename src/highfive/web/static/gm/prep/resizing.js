// Making an encounter easy, fair or hard. The change is shown before it is made.

/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { button, pinned } from "../../ui/widgets.js";
import { Lookup } from "../lookup.js";

const DIFFICULTIES = ["easy", "fair", "hard"];
const IN_PLAY = "The foes in view change where they stand, and keep their wounds.";
const OUT_OF_PLAY = "None of its foes stands in view, so this counts when you start it again.";

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 */
export function resizeButtons(prep, encounter) {
  if (!encounter.foes.names.length) return null;
  const buttons = DIFFICULTIES.map((difficulty) =>
    h(
      "button",
      {
        "aria-label": `Make it ${difficulty}`,
        onclick: () => openResize(prep, encounter, difficulty),
      },
      difficulty,
    ),
  );
  return h("div.row", { key: "resize" }, "Make it", buttons);
}

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 * @param {string} difficulty
 */
function openResize(prep, { id, name, foes }, difficulty) {
  const { app } = prep;
  const query = new URLSearchParams({ encounter: id, difficulty });
  /** @type {Lookup<Api.Resized>} */
  const resized = new Lookup(app, `prep/resize?${query}`);

  /**
   * @param {Api.Resized["action"]} action
   * @param {() => void} close
   */
  async function change(action, close) {
    const outcome = await app.act(/** @type {Api.Action} */ (action), close);
    if (outcome === "stale") resized.askAgain();
  }

  app.page.open(`Make it ${difficulty}`, (close) => [
    h("p", h("b", h("bdi", name)), ": ", h("bdi", foes.summary)),
    resized.draw(({ changes, verdict, reached, action }) => [
      changes.length > 0 &&
        h(
          "ul",
          changes.map((line) => h("li", line)),
        ),
      h("p", { class: reached ? "understood" : "warning" }, verdict),
      changes.length > 0 &&
        id === prep.view.current &&
        h("p.quiet", "in_play" in action ? IN_PLAY : OUT_OF_PLAY),
      pinned(
        changes.length
          ? button("Make these changes", () => change(action, close), "primary")
          : button("Leave it as it is", close),
      ),
    ]),
  ]);
}
