// Building elements, and updating a page in place so that focus and typing survive.

const HANDLERS = ["onclick", "onsubmit", "oninput", "onchange", "onfocus"];
const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];
const SVG = new Set(["svg", "rect", "path"]);

/** h("button.big", {onclick}, "Roll"). Strings only ever become text. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const props = children[0]?.constructor === Object ? children.shift() : {};
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(props)) {
    if (name === "class") classes.push(value);
    else if (HANDLERS.includes(name)) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  if (classes.some(Boolean)) element.setAttribute("class", classes.filter(Boolean).join(" "));
  const plain = tag === "option" || tag === "textarea";
  for (const child of children.flat(Infinity)) {
    if (typeof child === "string" && !plain) element.append(...withStars(child));
    else if (child !== false && child != null) element.append(child);
  }
  return element;
}

/** Text for a screen reader: "★★★" becomes "three stars". */
export function spoken(text) {
  return text.replace(/([+-]?)(★+)/g, (_, sign, { length }) => {
    const word = { "+": "plus ", "-": "minus " }[sign] ?? "";
    return `${word}${NUMBERS[length] ?? length} star${length > 1 ? "s" : ""}`;
  });
}

function withStars(text) {
  return text.split(/([+-]?★+)/).filter(Boolean).map((part) => {
    if (!part.endsWith("★")) return part;
    const stars = h("span.rating", { role: "img", "aria-label": spoken(part) });
    stars.textContent = part.replace("-", "−");
    return stars;
  });
}

const kind = (node) => `${node.nodeName} ${node.getAttribute?.("key") ?? node.getAttribute?.("name")}`;

/** Make `live`'s children like `wanted`'s, reusing elements of the same tag and key. */
export function morph(live, wanted) {
  const spare = new Map();
  for (const node of live.childNodes) spare.set(kind(node), [...(spare.get(kind(node)) ?? []), node]);
  const nodes = [...wanted.childNodes].map((node) => {
    const old = spare.get(kind(node))?.shift();
    return old ? update(old, node) : node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    if (live.childNodes[index] !== node) live.insertBefore(node, live.childNodes[index] ?? null);
  });
}

function update(old, node) {
  if (!old.attributes) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  // Attributes are only defaults, so a browser leaves alone a field that someone has changed.
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = node[name];
  morph(old, node);
  return old;
}
