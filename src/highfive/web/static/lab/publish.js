// The author's name and text for a published page. They are no part of the question, so no link
// holds them, and this browser remembers them instead.

import { isText, Memory } from "../core/storage.js";

/** @param {HTMLFormElement} form */
export function rememberAuthorsWords(form) {
  const memory = new Memory("lab");
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("#publish [name]")
  );
  for (const field of fields) {
    field.value = memory.recall(field.name, isText) ?? field.value;
    field.addEventListener("input", (event) => {
      event.stopPropagation(); // No answer depends on it.
      memory.remember(field.name, field.value);
    });
  }
}
