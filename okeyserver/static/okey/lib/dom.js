// Builds and updates elements. A string child is always a text node, so nothing a player types becomes markup.

/** @typedef {Record<string, unknown>} Attributes */

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "ondblclick", "onchange", "oninput", "onsubmit", "onkeydown", "onpointerdown"];

/**
 * `h("button.primary", {onclick}, "Play")`. A `class` object names further classes; false and null are left out.
 * @param {string} selector
 * @param {(Attributes | Content)[]} content
 */
export function h(selector, ...content) {
  return build((tag) => document.createElement(tag || "div"), selector, content);
}

/** @param {string} selector @param {(Attributes | Content)[]} content */
export function svg(selector, ...content) {
  return build((tag) => document.createElementNS(SVG, tag), selector, content);
}

/**
 * @param {string} selector
 * @param {Content} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(selector, label, onclick, attributes = {}) {
  return h(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

/**
 * @template {Element} Made
 * @param {(tag: string) => Made} create
 * @param {string} selector
 * @param {(Attributes | Content)[]} content
 */
function build(create, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const given = /** @type {Attributes} */ (content[0]?.constructor === Object ? content.shift() : {});
  const { class: more, ...attributes } = given;
  for (const [name, applies] of Object.entries(more ?? {})) if (applies) classes.push(name);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) Reflect.set(element, name, value || null);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(content));
  return element;
}

/** @param {unknown[]} content @returns {Node[]} */
function nodes(content) {
  return content
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Makes `parent` hold `content`, changing elements in place so that focus, typing and a press under way survive.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function patch(parent, ...content) {
  const wanted = nodes(content);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  wanted.forEach((next, place) => {
    const old = parent.childNodes[place];
    if (old && keyOf(old) === keyOf(next)) morph(old, next);
    else parent.insertBefore(next, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** An element is known by its tag and first class, or by a `data-key`. @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}` : "";
}

/** @param {Node} old @param {Node} next */
function morph(old, next) {
  if (!(old instanceof Element && next instanceof Element)) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(next, name));
  const chosen = next.matches("select, [type=range]") ? Reflect.get(next, "value") : null;
  patch(old, ...next.childNodes);
  if (chosen !== null) Reflect.set(old, "value", chosen);
}

/** The element with this id, which every page's template has. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Whether a key press is meant for a field or a dialog, not for the page's shortcuts. @param {KeyboardEvent} event */
export function isTyping(event) {
  const inField = event.target instanceof Element && event.target.closest("input, select, dialog, .chat");
  return event.ctrlKey || event.metaKey || event.altKey || Boolean(inField);
}
