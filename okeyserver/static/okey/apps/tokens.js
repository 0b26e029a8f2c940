// Personal tokens.

import { call } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { check, field, form } from "../lib/forms.js";
import { openDialog } from "../lib/notices.js";
import { day, t } from "../lib/words.js";
import { drawList, drawRow, removing, scopeNames, showSecret } from "./parts.js";

const SCOPES = ["play", "social", "tournaments", "account"];

/** @param {Api["DeviceToken"][]} tokens @param {() => Promise<void>} redraw */
export function drawTokens(tokens, redraw) {
  const rows = tokens
    .filter(({ personal }) => personal)
    .map(({ id, device, scopes, created_at, used_at }) =>
      drawRow(
        id,
        device,
        [scopeNames(scopes), t("apps.days", { since: day(created_at), used: day(used_at) })],
        button("", t("apps.end_token"), removing(`/me/tokens/${id}`, "end_token", device, redraw)),
      ),
    );
  return [h("p.soft", t("apps.tokens_why")), drawList(rows), button("", t("apps.new_token"), () => openNew(redraw))];
}

/** @param {() => Promise<void>} redraw */
function openNew(redraw) {
  const make = async (/** @type {Record<string, string>} */ values) => {
    const body = { name: values.name, scopes: SCOPES.filter((scope) => scope in values) };
    const { token } = await call("POST", "/me/tokens", { body });
    dialog.close();
    showSecret(t("apps.your_token"), token);
    await redraw();
  };
  const boxes = SCOPES.map((name) => check(t(`scope.${name}.about`), { name, checked: name === "play" }));
  const dialog = openDialog(
    t("apps.new_token"),
    form(
      t("apps.make_token"),
      make,
      field(t("apps.name"), h("input", { name: "name", required: true, maxlength: 64, autocomplete: "off" })),
      h("fieldset", h("legend", t("consent.may")), boxes),
    ),
  );
}
