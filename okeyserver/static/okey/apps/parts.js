// What the lists of apps and tokens share.

import { call, ignoring } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { copyField } from "../lib/forms.js";
import { confirmed, openDialog, trying } from "../lib/notices.js";
import { listed, t } from "../lib/words.js";

/** @param {Content[]} rows */
export const drawList = (rows) => rows.length > 0 && h("ul.games", rows);

/** @param {string} key @param {string} name @param {Content[]} lines @param {Content[]} buttons */
export function drawRow(key, name, lines, ...buttons) {
  const small = lines.filter(Boolean).map((line) => h("small.soft", line));
  return h("li", { "data-key": key }, h("div", h("b", h("bdi", name)), small), h(".row", buttons));
}

/** @param {string[]} scopes */
export const scopeNames = (scopes) => listed((scopes.length ? scopes : ["profile"]).map((each) => t(`scope.${each}`)));

/** Asks first. @param {string} path @param {string} action @param {string} name @param {() => Promise<void>} redraw */
export const removing = (path, action, name, redraw) =>
  trying(async () => {
    const label = t(`apps.${action}`);
    if (!(await confirmed(label, t(`apps.${action}_sure`, { name }), label))) return;
    await call("DELETE", path).catch(ignoring("not_found"));
    await redraw();
  });

/** @param {string} title @param {string} secret */
export function showSecret(title, secret) {
  const done = button(".primary", t("apps.copied"), () => dialog.close());
  const dialog = openDialog(title, h("p", t("apps.once")), copyField(title, secret), done);
}
