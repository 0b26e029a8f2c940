// What is laid over the table between rounds and after the match.

import { address, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { openDialog, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { drawResult, drawSheet, roundHeadline } from "../table/result.js";
import { pauseButton, pauseText } from "./pause.js";
import { drawHoldUp } from "./prompt.js";

/** @typedef {import("./game.js").Game} Game */

/** @param {Game} game @param {number | null} [round] */
function replayLink(game, round) {
  return h("a.button", { href: address(`/replay/${game.id}`, { round, code: game.code }) }, t("match.replay"));
}

/** @param {Game} game @param {EventOf<"round_ended">} ended */
const finishOf = ({ finish }, ended) => (finish?.round === ended.round ? finish : undefined);

/**
 * @param {import("./hand.js").Hand} hand
 * @param {Content} sequel the buttons for a rematch, or for the tournament
 */
export function drawEnding(hand, sequel) {
  const { game, view } = hand;
  const ended = view.last_round;
  if (ended?.round !== view.round.number) return null;
  const countdown = h("p.soft", t("ended.next_deal"), " ", h("b.seconds", Math.ceil(game.secondsLeft())));
  const afterwards = [sequel, replayLink(game), h("a.button", { href: "/" }, t("lobby"))];
  const holdUp = drawHoldUp(hand);
  // The result lies over the prompt, and a break is when people most often want a pause.
  const wish = pauseText(view);
  const meanwhile = holdUp
    ? [h("p", holdUp.text), holdUp.action]
    : [countdown, wish && [h("p.warning", { role: "status" }, wish), pauseButton(hand)]];
  return drawResult(view, ended, finishOf(game, ended), game.over ? afterwards : meanwhile);
}

/** The tiles have been dealt again since, so the table is read as it was then. */
export const openLastRound = trying(async (/** @type {Game} */ game) => {
  const ended = game.view.last_round;
  if (!ended) return;
  const finish = finishOf(game, ended);
  const view = await get(game.path, { at: ended.seq, code: game.code });
  const sheet = h(".result", drawSheet(view, ended, finish), h(".row", replayLink(game, ended.round)));
  openDialog(roundHeadline(view, ended), sheet).classList.add("wide");
});
