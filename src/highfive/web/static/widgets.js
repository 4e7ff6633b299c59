// Small pieces of page: dialogs, forms and fields.

import { h, morph } from "./dom.js";
import { recall, remember, tokenKey } from "./storage.js";
import { act, keepDrawn, tell } from "./table.js";

export const panel = (title, ...children) =>
  h("section.panel", { key: title }, h("h2", { dir: "auto" }, title), children);
export const button = (label, onclick, style) => h("button", { onclick, class: style, key: label }, label);
export const list = (items) => h("ul.plain", items.map((item) => h("li", { key: item.getAttribute("key") }, item)));
export const tag = (text, style) => h("span.tag", { class: style }, text);
export const name = (text) => h("b", h("bdi", text));
export const field = (label, control) => h("label", label, control);
export const input = (name, props) => h("input", { name, autocomplete: "off", ...props });
export const number = (name, value, props) => input(name, { type: "number", inputmode: "numeric", value, ...props });
export const check = (name, label, props) => h("label.inline", input(name, { type: "checkbox", ...props }), h("span", label));

/** `options` is a list of [value, label]. */
export function select(name, options, chosen, props) {
  return h("select", { name, ...props },
    options.map(([value, label]) => h("option", { value, key: value, selected: value === chosen }, label)));
}

/** A form whose `submit` gets its FormData and itself. */
export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(new FormData(event.currentTarget), event.currentTarget);
  };
  return h("form.stack", { onsubmit }, children);
}

export const submit = (label, props) => h("button.primary", { type: "submit", ...props }, label);

/** A text field whose contents outlast a reload, until `forget` is called with its name. */
export function draft(kind, name, props) {
  const text = recall(tokenKey(`draft:${name}`)) ?? "";
  const oninput = (event) => remember(tokenKey(`draft:${name}`), event.target.value);
  return kind === "textarea" ? h("textarea", { name, oninput, ...props }, text) : input(name, { oninput, value: text, ...props });
}

export const forget = (name) => remember(tokenKey(`draft:${name}`), undefined);

/** A chosen file in base64, so that the server reads its encoding. Undefined if there is none. */
export async function upload(file) {
  if (!file?.size) return undefined;
  const bytes = new Uint8Array(await file.slice(0, 45000).arrayBuffer()); // enough to be refused
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Open a dialog that is redrawn with the table. `render` gets {close, done}, where `done` sends an
 * action and closes on success. If `render` gives nothing, the dialog's subject has gone.
 */
export function dialog(title, render, onclose) {
  const element = h("dialog.panel", { "aria-label": title });
  let stop;
  const close = () => element.close();
  const done = async (type, fields) => {
    const reply = await act(type, fields);
    if (reply) close();
    return reply;
  };
  element.addEventListener("close", () => {
    stop();
    element.remove();
    onclose?.();
  });
  tell(null);
  document.body.append(element);
  stop = keepDrawn(() => {
    const body = render({ close, done });
    if (!body) return close();
    morph(element, h("div",
      h("header", h("h2", { dir: "auto" }, title), h("button", { onclick: close, "aria-label": "Close" }, "✕")),
      body,
      element.message && h("p.alert", { role: "alert", key: "message" }, element.message)));
  });
  element.showModal();
}
