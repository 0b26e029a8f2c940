// @ts-nocheck
// The table's menu: its rules, its keys, a link for spectators, and the way out.

import { post } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { openDialog, trying } from "../lib/notices.js";
import { t, tOr, variantName } from "../lib/words.js";
import { isYuzbir } from "../table/seats.js";
import { soundSwitch } from "./sound.js";
import { drawLinks } from "./waiting.js";

export function openMenu(game) {
  const { view } = game;
  const leave = trying(async () => {
    await post(`${game.path}/leave`);
    location.assign("/");
  });
  const shown = (value) => (typeof value === "number" ? value : t(value ? "yes" : "no"));
  const rules = Object.entries(view.rules).map(([name, value]) => [
    h("dt", tOr(`rule.${name}`, name)),
    h("dd", shown(value)),
  ]);
  openDialog(
    variantName(view.variant),
    h("p", tOr(`variant.${view.variant}.about`, "")),
    soundSwitch(),
    h("details", h("summary", t("menu.rules")), h("dl.facts", rules)),
    h(
      "details",
      h("summary", t("menu.keys")),
      h("p", t("keys.rack")),
      h("p", t("keys.table")),
      isYuzbir(view) && h("p", t("keys.101")),
    ),
    h("details", h("summary", t("menu.fairness")), h("p", t("menu.commitment")), h("code.long", view.commitment)),
    view.watch_code && drawLinks(view),
    view.you && !game.over && h(".row.foot", button("", t("leave"), leave), h("small.soft", t("menu.leave_how"))),
  );
}
