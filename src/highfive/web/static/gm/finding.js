// What the GM can open from a search, or from a name in their notes.

/** @import { Openers, Subject } from "../table/finding.js" */
/** @import { Invitation } from "./invitation.js" */
/** @import { Prep } from "./prep/prep.js" */
import { h } from "../core/dom.js";
import { fetchPeople, openFind, search, whereMet } from "../table/finding.js";
import { markdown } from "../table/markdown.js";
import { button } from "../ui/widgets.js";
import { openCharacter } from "./character.js";
import { allCommands } from "./commands.js";
import { ownNote } from "./own-note.js";
import { titleOf } from "./prep/contents.js";
import { openEncounter } from "./prep/encounter.js";

/**
 * @param {Prep} prep
 * @param {Invitation} invitation
 */
export function openGmFind(prep, invitation) {
  openFind(prep.app, { openers: openers(prep), commands: () => allCommands(prep, invitation) });
}

/**
 * Whether a key asks for the search box: a slash that is not being typed, or Ctrl+K.
 * @param {KeyboardEvent} event
 */
export function asksToFind({ key, ctrlKey, metaKey, target }) {
  if (document.querySelector("dialog[open]")) return false;
  if (ctrlKey || metaKey) return key === "k";
  return key === "/" && !(target instanceof Element && target.matches("input, textarea"));
}

/**
 * Open the one person or encounter with this name. If there is no such one, search for it.
 * @param {Prep} prep
 * @param {string} name
 */
export async function followName(prep, name) {
  const found = await search(prep.app, name);
  if (!found) return;
  const open = openers(prep);
  const named = found.results.filter(({ exact, kind }) => exact && open[kind]);
  if (named.length === 1) open[named[0].kind]?.(named[0]);
  else openFind(prep.app, { openers: open, query: name });
}

/**
 * @param {Prep} prep
 * @returns {Openers}
 */
function openers(prep) {
  return {
    person: (subject) => openPerson(prep, subject),
    encounter: ({ id }) => openEncounter(prep, id ?? ""),
    adventure: ({ id }) => openAdventureNotes(prep, id),
  };
}

/**
 * @param {Prep} prep
 * @param {Subject} subject
 */
async function openPerson(prep, { id, title: name }) {
  const { app } = prep;
  const people = (await fetchPeople(app)) ?? [];
  const person = people.find((each) => (id ? each.id === id : each.name === name));
  if (!person) return;
  const { encounters = [] } = person;
  const link = (/** @type {Api.InEncounter} */ each) =>
    button(each.name, () => openEncounter(prep, each.id), "link names");
  const history = () => [
    whereMet(person) && h("p.quiet", whereMet(person)),
    encounters.length > 0 && h("p.row.quiet", "In the prep:", encounters.map(link)),
  ];
  if (person.id) {
    openCharacter(app, { id: person.id, name }, history);
    return;
  }
  app.page.open(name, (close) => [
    history(),
    person.numbers && h("p.cast-lines", person.numbers),
    ownNote(app, person, (made) => {
      close();
      openPerson(prep, { id: made, title: name });
    }),
  ]);
}

/**
 * @param {Prep} prep
 * @param {string | null} [id]
 */
function openAdventureNotes({ app, view }, id) {
  const adventure = view.adventures.find((each) => each.id === id);
  if (adventure) app.page.open(titleOf(adventure), () => markdown(adventure.notes, app.followName));
}
