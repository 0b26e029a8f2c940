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

/** `ended` is a `round_ended` event, and `finish` that round's `hand_finished`, if it had one. */
export function drawRoundResult(view, ended, finish) {
  return [finish && drawWinningHand(view, finish), drawLines(view, ended)];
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
  const row = (side) =>
    h(
      "tr",
      { class: { winner: view.winners?.includes(side[0]) } },
      view.ranks && h("td.rank", view.ranks[side[0]]),
      h(
        "th",
        { scope: "row" },
        h("bdi", sideName(view, side)),
        isYuzbir(view) && side.map((seat) => view.seats[seat].opened && drawSet(inOrder(hands[seat]), view)),
      ),
      // Partners have the same lines, so one seat's are the side's.
      h("td.lines", lines.filter((line) => line.seat === side[0]).map(drawLine)),
      h("td.total", scores[side[0]]),
    );
  return h("table.scores", h("tbody", sides.map(row)));
}

function drawLine({ cause, delta }) {
  return h(".line", tOr(`cause.${cause}`, cause), " ", h("b", signed(delta)));
}
