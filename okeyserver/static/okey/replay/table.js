// The table at the viewer's moment: the racks face up, and the marks of a review on them.

import { h } from "../lib/dom.js";
import { openDialog } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { drawBoard, drawHand } from "../table/board.js";
import { meldsOf } from "../table/melds.js";
import { finedFor } from "../table/narrate.js";
import { drawResult } from "../table/result.js";
import { isYuzbir, leftOf, SEATS } from "../table/seats.js";
import { drawSet } from "../table/tile.js";
import { drawControls } from "./controls.js";
import { adviceOn, faultNow } from "./review.js";

/**
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {import("./review.js").Fault} Fault
 */

/** @param {Replay} replay */
export function drawTable(replay) {
  const { view, bottom } = replay;
  const fault = faultNow(replay);
  const hands = SEATS.map((seat) => {
    const row = replay.round.hands.findLast((each) => each.seat === seat && each.seq <= view.seq);
    return row && replay.sees(seat) ? { ...row.arrangement, marks: marksFor(replay, seat, fault) } : undefined;
  });
  /** Marks the place that a move is made at. @param {(move: Move) => boolean} isHere */
  const marked = (isHere) => ({ worse: fault && isHere(fault.move), better: fault && isHere(fault.best) });
  /** @param {string} source */
  const drawnFrom = (source) => marked((move) => move.type === "draw" && move.source === source);
  const board = drawBoard(view, {
    bottom,
    hands,
    lit: finedFor(replay.event),
    pile: { class: drawnFrom("pile"), ...openPile(replay) },
    stack: (seat) => (fault && seat === leftOf(fault.seat) ? { class: drawnFrom("discard") } : {}),
    meld: ({ id }) => ({ class: marked((move) => "meld" in move && move.meld === id) }),
    note: (seat) => fault?.seat === seat && h("span.tag.warning", t(`review.${fault.verdict}`)),
  });
  return h(
    ".table",
    { class: { yuzbir: isYuzbir(view) } },
    board,
    h(".near.fitted", drawHand(view, bottom, hands[bottom])),
    drawControls(replay, fault && adviceOn(view, fault)),
    drawCover(replay),
  );
}

/** No seat could see into the pile. @param {Replay} replay */
function openPile({ view, seat }) {
  const order = view.round.pile_tiles;
  if (seat !== null || !order?.length) return {};
  const title = t("pile.order");
  return { label: `${title} (${order.length})`, onclick: () => openDialog(title, drawSet(order, view)) };
}

/** @param {Move} move */
const tilesOf = (move) => ("tile" in move ? [move.tile] : meldsOf(move).flatMap((meld) => meld.tiles));

/** @param {Replay} replay @param {number} seat @param {Fault} [fault] @returns {Record<string, Tile[]>} */
function marksFor({ event }, seat, fault) {
  if (fault?.seat === seat) return { worse: tilesOf(fault.move), better: tilesOf(fault.best) };
  return event.type === "tile_drawn" && event.seat === seat && event.tile ? { fresh: [event.tile] } : {};
}

/** @param {Replay} replay */
function drawCover(replay) {
  const { event, game, round, view } = replay;
  if (event.type !== "round_ended") return null;
  const { status, ranks, winners } = game;
  const shown = ranks && !replay.hasRound(1) ? { ...view, status, ranks, winners } : view;
  const finish = round.events.find((each) => each.type === "hand_finished");
  return h(".cover", drawResult(shown, event, finish));
}
