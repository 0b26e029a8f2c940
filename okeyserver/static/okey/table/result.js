// How a round or a match ended: the winning hand, and every change to a score.

import { h } from "../lib/dom.js";
import { listed, t, tOr } from "../lib/words.js";
import { nameInLine } from "../people/person.js";
import { drawLine } from "./lines.js";
import { scoreText } from "./plate.js";
import { isYuzbir, nameOf, sideName, sidesOf } from "./seats.js";
import { drawSet, drawTile, inOrder } from "./tile.js";

/**
 * @typedef {EventOf<"round_ended">} Ended
 * @typedef {{sets: Tile[][], tile: Tile}} WinningHand
 */

/** @param {View} view @param {Ended} ended */
export function roundHeadline(view, { reason, winner }) {
  return winner === null ? tOr(`ended.${reason}`, reason) : t("ended.finish", { name: nameOf(view, winner) });
}

/** @param {View} view */
function matchHeadline(view) {
  const winners = sidesOf(view).filter(([seat]) => view.winners?.includes(seat));
  const others = winners.filter((side) => !side.some((seat) => seat === view.you?.seat));
  const names = listed(others.map((side) => sideName(view, side)));
  if (!winners.length) return t("match.abandoned");
  if (view.you && view.forfeits.includes(view.you.seat)) return t("match.you_forfeited");
  if (winners.length === sidesOf(view).length) return t("match.draw");
  if (winners.length === 1) return t(others.length ? "match.won" : "match.you_won", { names });
  return t(others.length < winners.length ? "match.you_share" : "match.shared", { names });
}

/**
 * The card that ends a round, or the match once `view` has its winners.
 * @param {Dealt} view as of `ended`
 * @param {Ended} ended
 * @param {WinningHand} [finish] that round's `hand_finished`, if it had one
 * @param {Content} [foot]
 */
export function drawResult(view, ended, finish, foot) {
  const final = view.status !== "playing";
  const headline = roundHeadline(view, ended);
  return h(
    "section.paper.result.fitted",
    { class: { final } },
    h("header", final ? [h("h2", matchHeadline(view)), h("p.soft", headline)] : h("h2", headline), limitNote(view)),
    drawSheet(view, ended, finish),
    foot && h(".row", foot),
  );
}

/** @param {Dealt} view */
function limitNote({ rules: { score_limit: limit }, seats, status }) {
  const reached = seats.some(({ score }) => score >= Number(limit));
  const told = limit && (reached || status === "playing");
  return told ? h("p.soft", t(reached ? "match.limit_reached" : "match.limit", { limit })) : null;
}

/** @param {Dealt} view @param {Ended} ended @param {WinningHand} [finish] */
export function drawSheet(view, ended, finish) {
  const hand = finish ?? wentOut(view, ended);
  const sides = sidesOf(view);
  const { ranks } = view;
  if (ranks) sides.sort(([a], [b]) => ranks[a] - ranks[b]);
  const scores = sides.map((side) => drawSide(view, ended, side));
  // On the smallest screens it scrolls, and so has to be in the keyboard's reach.
  return h(".sheet", { tabindex: 0 }, hand && drawWinningHand(view, hand), h("table.scores", scores));
}

/** In 101 the winning hand lies on the table. @param {Dealt} view @param {Ended} ended */
function wentOut(view, { winner }) {
  const tile = winner !== null && view.seats[winner].discards?.at(-1);
  const sets = view.round.melds?.filter((meld) => meld.seat === winner).map((meld) => meld.tiles) ?? [];
  return isYuzbir(view) && tile ? { sets, tile } : null;
}

/** @param {Dealt} view @param {WinningHand} hand */
function drawWinningHand(view, { sets, tile }) {
  return h(
    ".winning-hand",
    sets.map((tiles) => drawSet(tiles, view)),
    h("span.set.last", { title: t("ended.last_tile") }, drawTile(tile, view, { finishing: true })),
  );
}

/** In 101 each partner scores their own lines; elsewhere a team's lines stand at both its seats. @param {Dealt} view @param {Ended} ended @param {number[]} side */
function drawSide(view, ended, side) {
  const [first] = side;
  const rows = isYuzbir(view) ? side.map((seat) => [seat]) : [side];
  const change = ended.lines.reduce((sum, line) => sum + (line.seat === first ? line.delta : 0), 0);
  const spanning = { rowspan: rows.length };
  const sum = isYuzbir(view) && h("small.change", `${scoreText(ended.scores[first] - change)} ${operation(change)} =`);
  return h(
    "tbody",
    { class: { winner: view.winners?.includes(first) } },
    rows.map((seats, place) =>
      h(
        "tr",
        place === 0 && view.ranks && h("td.rank", spanning, view.ranks[first]),
        drawOwnLines(view, ended, seats),
        place === 0 && h("td.standing", spanning, sum, h("b.total", scoreText(ended.scores[first]))),
      ),
    ),
  );
}

/** @param {number} change */
const operation = (change) => `${change < 0 ? "−" : "+"} ${Math.abs(change)}`;

/** @param {Dealt} view @param {Ended} ended @param {number[]} seats */
function drawOwnLines(view, { lines, hands, winner }, seats) {
  const [seat] = seats;
  const own = lines.filter((line) => line.seat === seat && line.cause !== "partner");
  const paysForTiles = own.some((line) => line.cause.startsWith("tiles_left"));
  const forfeits = view.ranks ? seats.filter((each) => view.forfeits.includes(each)) : [];
  const spared = isYuzbir(view) && view.rules.teams && winner === (seat + 2) % 4;
  return h(
    "td.own",
    h(
      "bdi",
      seats.map((each, place) => [
        place > 0 && " & ",
        nameInLine(nameOf(view, each), view.seats[each].player, view.id),
      ]),
    ),
    forfeits.length > 0 &&
      h(
        "span.tag.warning",
        t(seats.length > 1 ? "match.forfeit_of" : "match.forfeit", { names: sideName(view, forfeits) }),
      ),
    paysForTiles && drawSet(inOrder(hands[seat]), view),
    h(".lines", spared && h(".spared", t("cause.spared")), own.map(drawLine)),
  );
}
