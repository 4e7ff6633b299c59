// What has been typed into a form and not yet saved. It outlives a closed dialog and a reload.

/** @import { App } from "./app.js" */
import { h } from "../core/dom.js";
import { isText } from "../core/storage.js";
import { bound } from "../ui/forms.js";
import { button } from "../ui/widgets.js";

/** @template {string} Field */
export class Unsaved {
  /** @type {Partial<Record<Field, string>>} The fields that differ from what is saved. */
  changes = {};
  #memory;
  #subject;
  #saved;
  #fields;
  #resumed;

  /**
   * @param {App} app
   * @param {string} subject What is being edited, as a name to keep the typing under.
   * @param {Record<Field, string>} saved
   */
  constructor({ memory }, subject, saved) {
    this.#memory = memory;
    this.#subject = subject;
    this.#saved = saved;
    this.#fields = /** @type {Field[]} */ (Object.keys(saved));
    for (const name of this.#fields) {
      const typed = memory.recall(this.#keptAs(name), isText);
      if (isText(typed) && typed !== saved[name]) this.changes[name] = typed;
    }
    this.#resumed = Object.keys(this.changes).length > 0;
  }

  /** @param {Field} name */
  text(name) {
    return this.changes[name] ?? this.#saved[name];
  }

  /**
   * @param {Field} name
   * @param {string} text
   */
  set(name, text) {
    if (text === this.#saved[name]) {
      delete this.changes[name];
      this.#memory.forget(this.#keptAs(name));
    } else {
      this.changes[name] = text;
      this.#memory.remember(this.#keptAs(name), text);
    }
  }

  /**
   * The props of a field.
   * @param {Field} name
   */
  bound(name) {
    return bound(this.text(name), (text) => this.set(name, text));
  }

  /**
   * A handler that forgets the typing and closes the dialog.
   * @param {() => void} close
   */
  ending(close) {
    return () => {
      close();
      for (const name of this.#fields) this.set(name, this.#saved[name]);
    };
  }

  /**
   * Says so if the form opened with typing from before.
   * @param {() => void} close
   */
  notice(close) {
    if (!this.#resumed) return null;
    const discard = button("Discard them", this.ending(close));
    return h("p.warning.spread", "These are changes that you have not saved.", discard);
  }

  /** @param {Field} name */
  #keptAs(name) {
    return `draft:${this.#subject}:${name}`;
  }
}
