// What can be done about another player, wherever their name is: befriend, block or report them.

import { account } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { drawName, fullName } from "../lib/names.js";
import { openDialog, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { openReport } from "./report.js";
import { tieButton, tieButtons, tieTo } from "./ties.js";

/** @param {Api["PlayerName"]} player */
export const isOther = (player) => player.id !== account()?.player.id && player.name !== "Deleted player";

/**
 * Only a name, if it is the player's own or a deleted player's.
 * @param {Api["PlayerName"]} player
 * @param {string} [gameId] where they were met, for a report
 */
export const nameButton = (player, gameId) =>
  isOther(player) ? button(".named", drawName(player), () => openPerson(player, gameId)) : drawName(player);

/**
 * The same within a line of text, which words the name itself.
 * @param {Content} name
 * @param {Api["PlayerName"] | null} player null for a bot
 * @param {string} gameId
 */
export const nameInLine = (name, player, gameId) =>
  player && isOther(player) ? button(".named.in-line", name, () => openPerson(player, gameId)) : name;

/** @param {Api["PlayerName"]} player @param {string} [gameId] */
export function openPerson(player, gameId) {
  const open = new AbortController();
  const ties = h(".ties");
  // From a table it opens in a tab of its own, so that the game goes on here.
  const where = {
    href: `/#/player/${player.id}`,
    ...(gameId ? { target: "_blank" } : { onclick: () => dialog.close() }),
  };
  const dialog = openDialog(fullName(player), ties, h(".row.foot", h("a.button", where, t("person.page"))));
  dialog.addEventListener("close", () => open.abort());
  showTies(player, (draw) => patch(ties, draw()), open.signal, gameId);
}

/**
 * Calls `show` now, and again whenever the tie has been read. Blocking and reporting do not wait for that.
 * @param {Api["PlayerName"]} player
 * @param {(draw: () => Content) => unknown} show
 * @param {AbortSignal} signal
 * @param {string} [gameId]
 */
export function showTies(player, show, signal, gameId) {
  /** @param {import("./ties.js").Tie} [tie] */
  const draw = (tie) =>
    show(() => [
      h("p.soft", { role: "status" }, tie && tie !== "stranger" && t(`tie.is.${tie}`)),
      h(
        ".row",
        tie && tieButtons(tie, player),
        tie !== "blocked" && tieButton("block", player),
        button("", t("report.button"), () => openReport(player, gameId), { "data-key": "report" }),
      ),
    ]);
  const read = () => trying(async () => draw(await tieTo(player)))();
  addEventListener("ties", read, { signal });
  draw();
  read();
}
