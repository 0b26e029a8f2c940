// @ts-nocheck
// What is laid over the felt between rounds and after the match.

import { address, get, post } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { openDialog, trying } from "../lib/notices.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { drawRoundResult, matchHeadline, roundHeadline } from "../table/result.js";

const REMATCH_LOOK_MS = 3000;
const REMATCH_LOOKS = 100;

const replayAddress = (game, round) => address(`/replay/${game.id}`, { round, code: game.code });

function lastRound({ view, finish }) {
  const ended = view.last_round;
  return drawRoundResult(view, ended, finish?.round === ended.round && finish);
}

export function drawEnding(game) {
  const { view } = game;
  if (!game.over) {
    if (view.last_round?.round !== view.round.number) return null;
    const countdown = h("p.soft", t("ended.next_deal"), " ", h("b.seconds", Math.ceil(game.secondsLeft())));
    return h("section.paper.result", h("h2", roundHeadline(view, view.last_round)), lastRound(game), countdown);
  }
  const rematch = trying(async () => location.assign(playAddress((await post(`${game.path}/rematch`)).id)));
  return h(
    "section.paper.result.final",
    h("h2", matchHeadline(view)),
    h("p.soft", roundHeadline(view, view.last_round)),
    lastRound(game),
    h(
      ".row",
      view.you &&
        button(view.rematch ? ".win" : ".primary", t(view.rematch ? "match.join_rematch" : "match.rematch"), rematch),
      h("a.button", { href: replayAddress(game) }, t("match.replay")),
      h("a.button", { href: "/" }, t("lobby")),
    ),
  );
}

/** The stream ends with the game, so whether someone else has asked for a rematch is read now and then. */
export function watchForRematch(game) {
  let looks = REMATCH_LOOKS;
  setInterval(() => {
    const { you, seats, rematch } = game.view;
    const hasCompany = you && seats.filter((seat) => seat.player).length > 1;
    if (game.over && hasCompany && !rematch && !document.hidden && looks-- > 0) game.refresh();
  }, REMATCH_LOOK_MS);
}

/** The tiles have been dealt again since, so the table is read as it was then. */
export const openLastRound = trying(async (game) => {
  const {
    finish,
    view: { last_round: ended },
  } = game;
  const view = await get(game.path, { at: ended.seq, code: game.code });
  const replay = h("a.button", { href: replayAddress(game, ended.round) }, t("match.replay"));
  openDialog(roundHeadline(game.view, ended), h(".result", lastRound({ view, finish }), h(".row", replay)));
});
