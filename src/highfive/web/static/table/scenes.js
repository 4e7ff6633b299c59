// Scenes with stakes.

/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { enterMovesOn, field, form, input, submit } from "../ui/forms.js";
import { buttonRow, folded, panel } from "../ui/widgets.js";
import { optionButton } from "./options.js";
import { sceneCounters } from "./progress.js";

const STAKES = ["1", "2", "3", "4", "5"];

/** @param {App} app */
export function openScene(app) {
  app.page.open("Start a scene", (close) => sceneForm(app, close));
}

/**
 * @param {App} app
 * @param {() => void} onDone
 */
export function sceneForm(app, onDone) {
  const { scene } = app.table.view;
  if (scene && !scene.over) return h("p", "A scene is running. End it before you start another.");
  return form(
    (answers) =>
      app.act(
        { type: "start_scene", stakes: Number(answers.button), label: answers.text("label") },
        onDone,
      ),
    h(
      "p",
      "The quick way through a conflict: the heroes race to so many successes before as many failures.",
    ),
    field(
      "What is at stake?",
      input("label", {
        maxlength: 80,
        placeholder: "Stop the runaway train",
        onkeydown: enterMovesOn,
      }),
    ),
    h(
      "fieldset",
      h("legend", "Stakes: 1 is one task, and 5 a whole fight"),
      buttonRow(STAKES.map((value) => submit(value, { value, class: "big" }))),
    ),
  );
}

/**
 * @param {App} app
 * @param {Api.SceneView} scene
 */
export function scenePanel(app, scene) {
  return panel(
    scene.label,
    sceneCounters(scene),
    !scene.over && h("p.quiet", "Every hero’s roll moves a counter."),
    folded(
      "Move them by hand",
      byHand(app, scene, "white", "Successes"),
      byHand(app, scene, "black", "Failures"),
    ),
    app.table.offered("end_scene").map((option) => optionButton(app, option)),
  );
}

/**
 * @param {App} app
 * @param {Api.SceneView} scene
 * @param {"white" | "black"} counter
 * @param {string} label
 */
function byHand(app, scene, counter, label) {
  /**
   * @param {string} sign
   * @param {number} by
   * @param {boolean} disabled
   */
  function mover(sign, by, disabled) {
    const onclick = () => app.act({ type: "move_scene", [counter]: by });
    return h("button", { onclick, disabled, "aria-label": `${label} ${sign}1` }, sign);
  }
  return h(
    "div.row",
    h("span.grow", label),
    mover("−", -1, scene[counter] === 0),
    mover("+", 1, scene[counter] === scene.stakes),
  );
}
