// Builds and updates elements. A string child is always a text node, so nothing a player types becomes markup.

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "ondblclick", "onchange", "oninput", "onsubmit", "onkeydown", "onpointerdown"];

/** `h("button.primary", {onclick}, "Play")`. A `class` object names further classes; false and null are left out. */
export function h(selector, ...content) {
  return build((tag) => document.createElement(tag || "div"), selector, content);
}

export function svg(selector, ...content) {
  return build((tag) => document.createElementNS(SVG, tag), selector, content);
}

export function button(selector, label, onclick, attributes = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

function build(create, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const { class: more = {}, ...attributes } = content[0]?.constructor === Object ? content.shift() : {};
  classes.push(...Object.keys(more).filter((name) => more[name]));
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value || null;
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(content));
  return element;
}

function nodes(content) {
  return content
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Node ? child : new Text(child)));
}

/** Makes `parent` hold `content`, changing elements in place so that focus, typing and a press under way survive. */
export function patch(parent, ...content) {
  const wanted = nodes(content);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  wanted.forEach((next, place) => {
    const old = parent.childNodes[place];
    if (old && keyOf(old) === keyOf(next)) morph(old, next);
    else parent.insertBefore(next, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

// An element is known by its tag and first class, or by a `data-key`.
function keyOf(node) {
  return `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;
}

function morph(old, next) {
  if (old instanceof Text) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) old[name] = next[name];
  const chosen = next.matches("select, [type=range]") ? next.value : null;
  patch(old, ...next.childNodes);
  if (chosen !== null) old.value = chosen;
}

/** Whether a key press is meant for a field or a dialog, not for the page's shortcuts. */
export function isTyping(event) {
  return event.ctrlKey || event.metaKey || event.altKey || Boolean(event.target.closest("input, select, dialog"));
}
