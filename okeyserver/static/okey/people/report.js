// Reporting a player to the server's staff.

import { needAccount, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { check, field, form } from "../lib/forms.js";
import { fullName } from "../lib/names.js";
import { openDialog, toast } from "../lib/notices.js";
import { codeInAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";

const REASONS = ["abuse", "cheating", "name", "other"];
const MOST_CHARACTERS = 1000;

/** @param {Api["PlayerName"]} player @param {string} [game] */
export function openReport(player, game) {
  const send = async (/** @type {Record<string, string>} */ { reason, text }) => {
    await needAccount();
    await post("/reports", { player: player.id, reason, text, game }, { code: codeInAddress() });
    dialog.close();
    toast(t("report.sent"));
  };
  const reasons = REASONS.map((value, place) =>
    check(t(`report.${value}`), { type: "radio", name: "reason", value, checked: place === 0 }),
  );
  const dialog = openDialog(
    t("report.title", { name: fullName(player) }),
    h("p.soft", t(game ? "report.how_in_game" : "report.how")),
    form(
      t("report.send"),
      send,
      h("fieldset", h("legend", t("report.reason")), reasons),
      field(t("report.text"), h("textarea", { name: "text", rows: 3, maxlength: MOST_CHARACTERS })),
    ),
  );
}
