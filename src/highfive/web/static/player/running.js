// With no GM: the rest of what a GM would do, behind one button.

/** @import { App } from "../table/app.js" */
import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { openAddFoes } from "../table/add-foes.js";
import { openNewCounter } from "../table/counters.js";
import { openGive } from "../table/giving.js";
import { Invite, joinCode } from "../table/invite.js";
import { noJoining } from "../table/kept-here.js";
import { optionButton } from "../table/options.js";
import { showRules } from "../table/reference.js";
import { openScene } from "../table/scenes.js";
import { openPrompt, openThrow } from "../table/story.js";
import { field, form, numberInput, submit } from "../ui/forms.js";
import { button, buttonRow, folded } from "../ui/widgets.js";

/** @param {App} app */
export function openRunning(app) {
  const { table, page } = app;
  page.open("Run the table", (close) => {
    /**
     * @param {string} label
     * @param {(app: App) => void} open
     */
    const opener = (label, open) =>
      button(label, () => {
        close();
        open(app);
      });
    /** @param {Api.Action["type"][]} types */
    const offered = (...types) =>
      types
        .flatMap((type) => table.offered(type))
        .map((option) => optionButton(app, option, "", { onDone: close }));
    const { scene, me } = table.view;
    const joiners = table
      .offered("take_hero")
      .map(({ label, action }) =>
        button(`${label} too`, () =>
          app.act({ type: "take_hero", hero: action.hero ?? "", also: true }),
        ),
      );
    return [
      h("h3", "The story"),
      buttonRow(
        opener("A prompt", openPrompt),
        opener("Throw dice", openThrow),
        (!scene || scene.over) && opener("Start a scene", openScene),
        opener("Add a counter", openNewCounter),
        offered("end_scene", "end_call", "redo"),
      ),
      h("h3", "Fights"),
      buttonRow(
        offered("invent_fight"),
        opener("Add foes", openAddFoes),
        offered("start_fight", "reinforce", "retreat", "end_fight"),
      ),
      h("h3", "The party"),
      buttonRow(
        offered("heal_all"),
        opener("Award XP", openAwardXp),
        opener("Give a thing", openGive),
        opener(inBrowser() ? "Invite" : `Invite: ${me.code}`, openInvite),
        opener("How to play", showRules),
      ),
      joiners.length > 0 && folded("Play more heroes", buttonRow(joiners)),
    ];
  });
}

/** @param {App} app */
function openInvite(app) {
  if (inBrowser()) {
    app.page.open("Invite", () => noJoining(app));
    return;
  }
  const invite = new Invite(app);
  app.page.open("Others can join", () => joinCode(invite));
}

/** @param {App} app */
function openAwardXp(app) {
  app.page.open("Award XP", (close) =>
    form(
      (answers) => app.act({ type: "award_xp", xp: Number(answers.text("xp")) }, close),
      field("XP for each hero", numberInput("xp", { value: 2, min: 1, required: true })),
      submit("Award it"),
    ),
  );
}
