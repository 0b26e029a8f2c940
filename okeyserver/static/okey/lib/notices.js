// Toasts, dialogs and what a screen reader is told.

import { Problem } from "./api.js";
import { button, byId, h } from "./dom.js";
import { holdPressedButton } from "./taps.js";
import { t } from "./words.js";

const TOAST_MS = 5000;
const holder = byId("toast");
let toastTimer = 0;

/** @param {string} text @param {string} [kind] */
export function toast(text, kind = "news") {
  // An open dialog lies above everything else.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(holder);
  holder.replaceChildren(h(`p.${kind}`, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => holder.replaceChildren(), TOAST_MS);
}

/** @param {string} text */
export function speak(text) {
  byId("spoken").textContent = text;
}

/**
 * Wraps an action so that a refusal is shown in words, and a second press while it runs does nothing.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} action
 * @param {(problem: Problem) => unknown} [show]
 * @returns {(...given: Given) => Promise<void>}
 */
export function trying(action, show = (problem) => toast(problem.message, "refusal")) {
  let running = false;
  return async (...given) => {
    if (running) return;
    running = true;
    // A page that is drawn again meanwhile gives the button a new action, which knows nothing of this one.
    const release = holdPressedButton();
    try {
      await action(...given);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      show(problem);
    } finally {
      running = false;
      release();
    }
  };
}

/** Shown by the styles while the server cannot be reached. */
export const outageNotice = () => h("p.outage", { role: "status" }, t("prompt.reconnecting"));

/** @param {string} title @param {Content[]} content */
export function openDialog(title, ...content) {
  const close = button(".close", "×", () => dialog.close(), { "aria-label": t("close") });
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog.paper", { "aria-label": title }, h("h2", title), outageNotice(), content, close)
  );
  dialog.addEventListener("close", () => {
    if (dialog.contains(holder)) document.body.append(holder);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Resolves with the chosen one of `[label, value]` pairs, or undefined if the dialog is dismissed.
 * @template Value
 * @param {string} title
 * @param {Content} text
 * @param {[Content, Value][]} choices
 * @returns {Promise<Value | undefined>}
 */
export function choose(title, text, choices) {
  return new Promise((resolve) => {
    const buttons = choices.map(([label, value], place) =>
      button(place ? "" : ".primary", label, () => {
        resolve(value);
        dialog.close();
      }),
    );
    const dialog = openDialog(title, text && h("p", text), h(".row", buttons));
    dialog.addEventListener("close", () => resolve(undefined));
  });
}

/** Asks before something that cannot be undone. @param {string} title @param {Content} text @param {string} label */
export const confirmed = (title, text, label) =>
  choose(title, text, [
    [label, true],
    [t("cancel"), false],
  ]);
