// Shows a new recovery code, which the server cannot give again. This tab keeps it until its dialog is closed.

import { account, post } from "./api.js";
import { button, h } from "./dom.js";
import { copyField } from "./forms.js";
import { openDialog } from "./notices.js";
import { t } from "./words.js";

const UNSAVED = "okey.recovery-code";

/** @param {string} code */
export function holdRecoveryCode(code) {
  sessionStorage.setItem(UNSAVED, JSON.stringify({ code, owner: account()?.player.id }));
}

export function showHeldRecoveryCode() {
  const held = JSON.parse(sessionStorage.getItem(UNSAVED) ?? "null");
  const me = account()?.player;
  if (!held || held.owner !== me?.id) return sessionStorage.removeItem(UNSAVED);
  const dialog = openDialog(
    t("recovery.your_code"),
    h("p", t("recovery.save_it", me)),
    h(".recovery-code", copyField(t("recovery.code"), held.code)),
    h(
      ".row",
      button(".primary", t("recovery.saved"), () => dialog.close()),
    ),
  );
  dialog.addEventListener("close", () => sessionStorage.removeItem(UNSAVED));
}

/** @param {string} password */
export async function renewRecoveryCode(password) {
  holdRecoveryCode((await post("/me/recovery-code", { password })).recovery_code);
}
