// Fields, and forms that say what is wrong with them in the page's language, and lose nothing that was typed.

import { button, h, patch } from "./dom.js";
import { toast, trying } from "./notices.js";
import { t } from "./words.js";

/** @import { Attributes } from "./dom.js" */

/** @param {Content} label @param {Content} control */
export const field = (label, control) => h("label.field", h("span", label), control);

/** A checkbox, or a radio button. @param {Content} label @param {Attributes} attributes */
export const check = (label, attributes) => h("label.check", h("input", { type: "checkbox", ...attributes }), label);

/** @param {string} [value] */
export const nameInput = (value) => h("input", { name: "name", value, maxlength: 32, autocomplete: "nickname" });

/** @param {Attributes} [more] */
export const usernameInput = (more) =>
  h("input", { name: "username", required: true, autocomplete: "username", autocapitalize: "none", ...more });

/** Not of type "email", whose check would hide the server's reason. @param {string | null} [value] */
export const emailInput = (value) =>
  h("input", {
    name: "email",
    value,
    required: true,
    inputmode: "email",
    autocomplete: "email",
    autocapitalize: "none",
  });

/** @param {string} name @param {"current" | "new"} which */
export const passwordInput = (name, which) =>
  h("input", { name, type: "password", required: true, autocomplete: `${which}-password` });

/**
 * @param {Attributes} attributes
 * @param {(string | number)[][]} choices each a value and its label
 * @param {unknown} [chosen]
 */
export function select(attributes, choices, chosen) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

/**
 * The clipboard is only open to secure pages, so the text is selected as well.
 * @param {string} label
 * @param {string} text
 */
export function copyField(label, text) {
  const copy = (/** @type {MouseEvent} */ { target }) => {
    /** @type {Element} */ (target).parentElement?.querySelector("input")?.select();
    navigator.clipboard?.writeText(text).then(
      () => toast(t("copied")),
      () => {},
    );
  };
  return h(".share", h("input", { readonly: true, value: text, "aria-label": label }), button("", t("copy"), copy));
}

/** A link to hand to someone. @param {string} label @param {string} path */
export const shareLink = (label, path) => copyField(label, location.origin + path);

/**
 * A form that calls `submit(values)`, and shows a refusal above its button.
 * @param {string} label
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit
 * @param {Content[]} content
 */
export function form(label, submit, ...content) {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const [refusal, submitter] = element.querySelectorAll(":scope > .send > *");
    if (submitter.getAttribute("aria-disabled")) return;
    const wrong = element.querySelector("input:invalid");
    patch(refusal, wrong instanceof HTMLInputElement && pointOut(wrong));
    if (wrong) return;
    // A button that is really disabled would drop the keyboard's focus.
    submitter.setAttribute("aria-disabled", "true");
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));
    await trying(submit, (problem) => patch(refusal, problem.message))(values, element);
    submitter.removeAttribute("aria-disabled");
  };
  return h(
    "form",
    { onsubmit, novalidate: true },
    content,
    h(".send", h("p.refusal", { role: "alert" }), h("button.primary", { type: "submit" }, label)),
  );
}

/** Goes to a field that is wrong, even a folded one, and returns what to say of it. @param {HTMLInputElement} input */
function pointOut(input) {
  input.closest("details")?.setAttribute("open", "");
  input.focus();
  const facts = { label: input.labels?.[0].textContent, min: input.min, max: input.max };
  return t(input.type === "number" ? "form.range" : "form.missing", facts);
}
