// @ts-nocheck
// Toasts, dialogs and what a screen reader is told.

import { Problem } from "./api.js";
import { button, h, patch } from "./dom.js";
import { t } from "./words.js";

const TOAST_MS = 5000;
let toastTimer;

export function toast(text, kind = "news") {
  const holder = document.getElementById("toast");
  holder.replaceChildren(h(`p.${kind}`, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => holder.replaceChildren(), TOAST_MS);
}

export function speak(text) {
  document.getElementById("spoken").textContent = text;
}

/** Wraps an action so that a refusal is shown in words, and a second press while it runs does nothing. */
export function trying(action, show = (problem) => toast(problem.message, "refusal")) {
  let running = false;
  return async (...given) => {
    if (running) return;
    running = true;
    try {
      await action(...given);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      show(problem);
    } finally {
      running = false;
    }
  };
}

export function openDialog(title, ...content) {
  const close = button(".close", "×", () => dialog.close(), { "aria-label": t("close") });
  const dialog = h("dialog.paper", { "aria-label": title }, h("h2", title), content, close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolves with the chosen one of `[label, value]` pairs, or undefined if the dialog is dismissed. */
export function choose(title, text, choices) {
  return new Promise((resolve) => {
    const pick = (value) => () => {
      resolve(value);
      dialog.close();
    };
    const buttons = choices.map(([label, value], place) => button(place ? "" : ".primary", label, pick(value)));
    const dialog = openDialog(title, text && h("p", text), h(".row", buttons));
    dialog.addEventListener("close", () => resolve());
  });
}

export const field = (label, control) => h("label.field", h("span", label), control);

export function select(attributes, choices, chosen) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

/** A form that calls `submit(values)`, and shows a refusal above its button with nothing typed lost. */
export function form(label, submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    send(event.target);
  };
  const send = async (element) => {
    const [refusal, submitter] = [".refusal", "[type=submit]"].map((part) => element.querySelector(part));
    submitter.disabled = true;
    patch(refusal);
    await trying(submit, (problem) => patch(refusal, problem.message))(Object.fromEntries(new FormData(element)));
    submitter.disabled = false;
  };
  return h(
    "form",
    { onsubmit },
    content,
    h("p.refusal", { role: "alert" }),
    h("button.primary", { type: "submit" }, label),
  );
}

/** A link to hand to someone. The clipboard is only open to secure pages, so the text is selected as well. */
export function shareLink(label, path) {
  const link = location.origin + path;
  const copy = ({ target }) => {
    target.previousSibling.select();
    navigator.clipboard?.writeText(link).then(
      () => patch(target, t("copied")),
      () => {},
    );
  };
  return h(".share", h("input", { readonly: true, value: link, "aria-label": label }), button("", t("copy"), copy));
}
