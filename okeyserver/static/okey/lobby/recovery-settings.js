// The account's settings for a forgotten password: its recovery code and its e-mail address.

import { call } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { emailInput, field, form, passwordInput } from "../lib/forms.js";
import { openDialog, trying } from "../lib/notices.js";
import { renewRecoveryCode, showHeldRecoveryCode } from "../lib/recovery-code.js";
import { day, t } from "../lib/words.js";

/**
 * A button whose dialog asks for the password, and for any other fields.
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<unknown>} act
 * @param {() => Promise<void>} then
 * @param {() => Content} [fields]
 */
function withPassword(label, act, then, fields) {
  return button("", label, () => {
    const submit = async (/** @type {Record<string, string>} */ values) => {
      await act(values);
      dialog.close();
      await then();
    };
    const password = field(t("account.password"), passwordInput("password", "current"));
    const dialog = openDialog(label, form(label, submit, fields?.(), password));
  });
}

/** @param {Api["RecoveryView"]} recovery @param {() => Promise<void>} redraw */
export function drawRecoveryCode({ code_made_at: made }, redraw) {
  const show = () => {
    showHeldRecoveryCode();
    return redraw();
  };
  return [
    h("p", made ? t("recovery.code_made", { day: day(made) }) : t("recovery.no_code")),
    withPassword(t("recovery.new_code"), ({ password }) => renewRecoveryCode(password), show),
  ];
}

/** @param {Api["RecoveryView"]} recovery @param {boolean} canSend @param {() => Promise<void>} redraw */
export function drawEmail({ email, unconfirmed_email: waiting }, canSend, redraw) {
  const give = (/** @type {Record<string, string>} */ body) => call("PUT", "/me/email", { body });
  const remove = trying(() => call("DELETE", "/me/email").then(redraw));
  const label = t(waiting ? "recovery.send_again" : email ? "recovery.change_email" : "recovery.add_email");
  return [
    h("p", email ? t("recovery.email_is", { email }) : t("recovery.email_why")),
    h("p", { role: "status" }, waiting && t("recovery.email_waiting", { email: waiting })),
    h(
      ".row",
      canSend && withPassword(label, give, redraw, () => field(t("recovery.email"), emailInput(waiting))),
      (email || waiting) && button("", t("recovery.remove_email"), remove),
    ),
  ];
}
