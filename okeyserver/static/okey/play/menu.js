// The table's menu: a pause, how to play, its rules, its keys, a link for spectators, and the way out.

import { button, h } from "../lib/dom.js";
import { askToLeave } from "../lib/leaving.js";
import { go } from "../lib/navigation.js";
import { openDialog, trying } from "../lib/notices.js";
import { drawNotice } from "../lib/operator.js";
import { drawSettings, gameName } from "../lib/settings.js";
import { switchLanguage, t, tOr } from "../lib/words.js";
import { isYuzbir } from "../table/seats.js";
import { openLastRound } from "./ending.js";
import { pauseButton } from "./pause.js";
import { soundSwitch } from "./sound.js";
import { standingsAddress } from "./tournament.js";
import { drawLinks } from "./waiting.js";

let warned = false;

/** Closing the tab forfeits a rated match as surely as leaving does. @param {import("./game.js").Game} game */
export function warnBeforeClosing(game) {
  addEventListener("beforeunload", (event) => {
    const { rated, status, you, seats } = game.view;
    if (rated && status === "playing" && you && !seats[you.seat].away && !warned) event.preventDefault();
  });
}

/** @param {import("./hand.js").Hand} hand */
export function openMenu(hand) {
  const { game, view } = hand;
  /** @param {() => unknown} action */
  const instead = (action) => () => {
    dialog.close();
    action();
  };
  const leave = instead(
    trying(async () => {
      warned = Boolean(await askToLeave(view));
      if (warned) await go(view.tournament ? standingsAddress(game) : "/");
    }),
  );
  const lastRound = instead(() => openLastRound(game));
  /** @param {string} title @param {Content[]} content */
  const section = (title, ...content) => h("details", h("summary", t(title)), content);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    gameName(view),
    drawNotice(),
    h("p", tOr(`variant.${view.variant}.about`, "")),
    h(
      ".row.shortcuts",
      pauseButton(hand, () => dialog.close()),
      // In a tab of its own, so that the game goes on here.
      h("a.button", { href: "/#/how", target: "_blank" }, t("menu.how")),
      view.last_round && button("", t("menu.last_round"), lastRound),
      view.tournament &&
        h("a.button", { href: standingsAddress(game), target: "_blank" }, t("tournament.tab.standings")),
      button("", t("menu.language"), switchLanguage),
      view.you && !game.over && button("", t("leave"), leave),
    ),
    soundSwitch(),
    section("menu.rules", drawSettings(view)),
    section("menu.keys", h("p", t("keys.rack")), h("p", t("keys.table")), isYuzbir(view) && h("p", t("keys.101"))),
    section("menu.fairness", h("p", t("menu.commitment")), h("code.long", view.commitment)),
    view.watch_code && !view.sealed && drawLinks(view),
  );
}
