// Making an encounter easy, fair or hard. The change is shown before it is made.

/** @import { Prep } from "./prep.js" */
import { h } from "../../core/dom.js";
import { button, pinned, tabs } from "../../ui/widgets.js";
import { Lookup } from "../lookup.js";

/** @type {[string, string][]} */
const DIFFICULTIES = [
  ["easy", "Easy"],
  ["fair", "Fair"],
  ["hard", "Hard"],
];
const IN_PLAY = "The foes in view change where they stand, and keep their wounds.";
const OUT_OF_PLAY = "None of its foes stands in view, so this counts when you start it again.";

/**
 * An encounter's odds, with the way to change them. Null if it has no foes.
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 */
export function oddsAndResize(prep, encounter) {
  if (!encounter.foes.names.length) return null;
  return h(
    "div.spread.coming-fight",
    { key: "odds" },
    prep.odds.draw(encounter),
    button("Make it easier or harder", () => openResize(prep, encounter), "link"),
  );
}

/**
 * @param {Prep} prep
 * @param {Api.EncounterView} encounter
 */
export function openResize(prep, { id, name, foes }) {
  const { app } = prep;
  let difficulty = "fair";
  let resized = lookUp();

  /** @returns {Lookup<Api.Resized>} */
  function lookUp() {
    return new Lookup(app, `prep/resize?${new URLSearchParams({ encounter: id, difficulty })}`);
  }

  /** @param {string} chosen */
  function setDifficulty(chosen) {
    difficulty = chosen;
    resized = lookUp();
    app.page.tell("");
  }

  /**
   * @param {Api.Resized["action"]} action
   * @param {() => void} close
   */
  async function change(action, close) {
    const outcome = await app.act(/** @type {Api.Action} */ (action), close);
    if (outcome === "stale") resized.askAgain();
  }

  app.page.open("Make it easier or harder", (close) => [
    tabs(DIFFICULTIES, difficulty, setDifficulty),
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
