// Who sits at the table, and who plays whom.

/** @import { App } from "../table/app.js" */
/** @import { Invitation } from "./invitation.js" */
import { h } from "../core/dom.js";
import { inBrowser } from "../core/transport.js";
import { noJoining } from "../table/kept-here.js";
import { optionButton } from "../table/options.js";
import { openPersonalLink } from "../table/personal-link.js";
import { field } from "../ui/forms.js";
import { boldName, button, buttonRow, list, panel, tag } from "../ui/widgets.js";
import { actingSelect } from "./placing.js";
import { openSharedScreen } from "./shared-screen.js";

const JOINED = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Players on new phones who are asking for their seats.
 * @param {App} app
 */
export function seatRequests(app) {
  const options = app.table.offered("grant_seat");
  if (!options.length) return null;
  const askers = new Set(options.map(({ action }) => action.seat));
  const rows = [...askers].map((asker) => {
    const answers = options.filter(({ action }) => action.seat === asker);
    return buttonRow(
      answers.map((option) =>
        optionButton(app, option, option.action.grant && !option.action.keep_old ? "primary" : ""),
      ),
    );
  });
  return panel(
    "A player is back",
    h("p.quiet", "Giving a seat shuts out the phone that had it before. Undo does not reverse it."),
    rows,
  );
}

/**
 * Private cards that went to a hero's earlier player, until the GM says what becomes of them.
 * @param {App} app
 */
export function cardsToPassOn(app) {
  const { table } = app;
  const rows = table.offered("withhold_cards").map((withhold) => {
    const pass = passOption(app, withhold.action.seat);
    return [
      pass?.details?.map((card) => h("p", { dir: "auto" }, card)),
      buttonRow(pass && optionButton(app, pass, "primary"), optionButton(app, withhold)),
    ];
  });
  if (!rows.length) return null;
  return panel(
    "A hero has a new player",
    h("p.quiet", "The earlier player was shown cards in private. Only you can pass them on."),
    rows,
  );
}

/**
 * @param {App} app
 * @param {string | null | undefined} seat
 */
function passOption(app, seat) {
  return app.table.offered("pass_cards").find(({ action }) => action.seat === seat);
}

/**
 * @param {App} app
 * @param {string} seat
 */
function passCardsButton(app, seat) {
  const option = passOption(app, seat);
  return option && optionButton(app, option);
}

/**
 * @param {App} app
 * @param {Invitation} invitation
 */
export function openSeats(app, invitation) {
  app.page.open("Players", () => {
    const { seats } = app.table.screen;
    return [
      seats.length > 0 && [
        h("h3", "Who plays whom"),
        list(seats.map((seat) => seatRow(app, seat, invitation))),
      ],
      inBrowser() ? noJoining(app) : invitation.draw(),
      buttonRow(
        !inBrowser() && button("Change the join code", () => app.act({ type: "new_code" })),
        button("Shared screen", () => openSharedScreen(app, invitation)),
      ),
    ];
  });
}

/**
 * @param {App} app
 * @param {Api.SeatView} seat
 * @param {Invitation} invitation
 */
function seatRow(app, seat, invitation) {
  const { heroes, allies = [] } = app.table.view;
  const { id, name, hero, characters = [], real_dice = false } = seat;
  const playable = [...heroes, ...allies].filter((figure) => !figure.hidden);
  /** @type {[string, string][]} */
  const choices = playable.map((figure) => [figure.id, figure.name]);
  const hand = (/** @type {string} */ who) =>
    app.act({ type: "hand_hero", seat: id, hero: who || null });
  const handAlso = (/** @type {string} */ who) =>
    app.act({ type: "hand_hero", seat: id, hero: who, also: true });
  const others = choices.filter(([who]) => !characters.includes(who));
  const label = h("span", boldName(name), seat.discord && [" ", tag("Discord")]);
  const switchDice = () => app.act({ type: "set_dice", seat: id, real_dice: !real_dice });
  return h(
    "div.stack.seat",
    { key: id },
    h(
      "div.fields",
      field(label, actingSelect("hero", [["", "No hero"], ...choices], hero ?? "", hand)),
      hero &&
        others.length > 0 &&
        field("And also", actingSelect("also", [["", "Add someone…"], ...others], "", handAlso)),
    ),
    passCardsButton(app, id),
    !inBrowser() && deviceList(app, seat),
    buttonRow(
      characters
        .slice(1)
        .map((who) =>
          button(`Take back ${app.table.find(who)?.name}`, () => app.act({ type: "let_go", who })),
        ),
      h(
        "button",
        { onclick: switchDice, "aria-pressed": real_dice, "aria-label": `Real dice for ${name}` },
        "Real dice",
      ),
      !inBrowser() &&
        h(
          "button",
          {
            "aria-label": `Personal link for ${name}`,
            onclick: () => openPersonalLink(app, invitation.widestAddress(), seat),
          },
          "Personal link",
        ),
      h(
        "button.danger",
        { "aria-label": `Remove ${name}`, onclick: () => confirmRemoval(app, seat) },
        "Remove",
      ),
    ),
  );
}

/**
 * @param {App} app
 * @param {Api.SeatView} seat
 */
function deviceList(app, { name: seat, devices = [] }) {
  if (!devices.length) return h("p.quiet", "On no device. They can join and ask for this seat.");
  return devices.map(({ id, name, since }) => {
    const described = since ? `${name}, since ${JOINED.format(new Date(since))}` : name;
    const onclick = () => confirmShutOut(app, seat, id, described);
    return h(
      "p.row",
      { key: id },
      h("small.grow", described),
      h("button", { onclick, "aria-label": `Shut out ${seat}: ${described}` }, "Shut out"),
    );
  });
}

/**
 * @param {App} app
 * @param {string} seat Its name.
 * @param {string} device Its id.
 * @param {string} described
 */
function confirmShutOut(app, seat, device, described) {
  app.page.open("Shut this device out?", (close) => [
    h("p", `${described}. `, h("bdi", seat), " keeps the seat, and can ask for it on another."),
    button("Shut it out", () => app.act({ type: "shut_out", device }, close), "primary"),
  ]);
}

/**
 * @param {App} app
 * @param {Api.SeatView} seat
 */
function confirmRemoval(app, seat) {
  app.page.open(`Remove ${seat.name}?`, (close) => [
    h(
      "p",
      seat.discord
        ? "They lose their seat, and their hero stays. To keep them from joining again, shut them out of the Discord channel too."
        : "Their phone loses its seat, and their hero stays. To keep them from joining again, change the code too.",
    ),
    button(
      "Remove the seat",
      () => app.act({ type: "remove_seat", seat: seat.id }, close),
      "primary",
    ),
  ]);
}
