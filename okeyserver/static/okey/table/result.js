// @ts-nocheck
// How a round or a match ended: the winning hand, and every change to a score.

import { h } from "../lib/dom.js";
import { listed, signed, t, tOr } from "../lib/words.js";
import { isYuzbir, nameOf, sideName, sidesOf } from "./seats.js";
import { drawSet, drawTile, inOrder } from "./tile.js";

export function roundHeadline(view, { reason, winner }) {
  return winner === null ? tOr(`ended.${reason}`, reason) : t("ended.finish", { name: nameOf(view, winner) });
}

export function matchHeadline(view) {
  if (!view.winners?.length) return t("match.abandoned");
  if (view.winners.includes(view.you?.seat)) return t("match.you_won");
  return t("match.won", { names: listed(view.winners.map((seat) => nameOf(view, seat))) });
}

/** `view` is as of `ended`, a `round_ended` event; `finish` is that round's `hand_finished`, if it had one. */
export function drawRoundResult(view, ended, finish) {
  const hand = finish || wentOut(view, ended);
  return [hand && drawWinningHand(view, hand), drawLines(view, ended)];
}

/** In 101 the winning hand lies on the table. */
function wentOut(view, { winner }) {
  if (!isYuzbir(view) || winner === null) return null;
  const sets = view.round.melds.filter((meld) => meld.seat === winner).map((meld) => meld.tiles);
  return { sets, tile: view.seats[winner].discards.at(-1) };
}

function drawWinningHand(view, { sets, tile }) {
  return h(
    ".winning-hand",
    sets.map((tiles) => drawSet(tiles, view)),
    h("span.set.last", { title: t("ended.last_tile") }, drawTile(tile, view, { finishing: true })),
  );
}

function drawLines(view, { lines, scores, hands }) {
  const sides = sidesOf(view);
  if (view.ranks) sides.sort(([a], [b]) => view.ranks[a] - view.ranks[b]);
  const paysForTiles = (seat) => lines.some((line) => line.seat === seat && line.cause.startsWith("tiles_left"));
  const row = (side) =>
    h(
      "tr",
      { class: { winner: view.winners?.includes(side[0]) } },
      view.ranks && h("td.rank", view.ranks[side[0]]),
      h(
        "th",
        { scope: "row" },
        h("bdi", sideName(view, side)),
        side.filter(paysForTiles).map((seat) => drawSet(inOrder(hands[seat]), view)),
      ),
      // Partners' lines come to the same sum, so one seat's stand for the side.
      h("td.lines", lines.filter((line) => line.seat === side[0]).map(drawLine)),
      h("td.total", scores[side[0]]),
    );
  return h("table.scores", h("tbody", sides.map(row)));
}

function drawLine({ cause, delta }) {
  return h(".line", tOr(`cause.${cause}`, cause), " ", h("b", signed(delta)));
}
