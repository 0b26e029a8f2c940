// Follows a game from its events: `fold(view, event)` is the view one event later.

import { placeOfOkey } from "./melds.js";
import { leftOf } from "./seats.js";

/**
 * In a replay, the pile's order is known too.
 * @typedef {Omit<Dealt, "seats"> & {round: {pile_tiles?: Tile[]}, seats: Required<Api["SeatView"]>[]}} Folded
 */

/** @param {View} before @param {GameEvent} event */
export function fold(before, event) {
  const view = /** @type {Folded} */ (structuredClone(before));
  view.seq = event.seq;
  if ("seat" in event) seatStep(view, event);
  else tableStep(view, event);
  if ("scores" in event) for (const seat of view.seats) seat.score = event.scores[seat.seat];
  if ("pot" in event) view.pot = event.pot;
  if (event.next && view.round) {
    Object.assign(view.round, { turn: event.next.seat, phase: event.next.phase, deadline: event.next.deadline });
  }
  return view;
}

/** @param {Folded} view @param {GameEvent} event */
function tableStep(view, event) {
  switch (event.type) {
    case "round_dealt":
      return deal(view, event);
    case "pile_refilled":
      Object.assign(view.round, { pile: event.pile, pile_tiles: event.pile_tiles?.slice() });
      for (const seat of view.seats) seat.discards = seat.discards.slice(-1);
      break;
    case "round_ended":
      view.last_round = event;
      if (event.reason !== "void") view.rounds_scored += 1;
  }
}

/** Only a replay folds a deal, so nothing in it is hidden. @param {Folded} view @param {EventOf<"round_dealt">} event */
function deal(view, { round: number, dealer, indicator, okey, pile, hands, pile_tiles }) {
  const { opening_points: points = 101, opening_pairs: pairs = 5 } = view.rules;
  const fresh = { shown: null, melds: [], must_use: null, opening_needed: { points, pairs } };
  Object.assign(view, { round: { number, dealer, indicator, okey, pile, pile_tiles: pile_tiles?.slice(), ...fresh } });
  for (const seat of view.seats) {
    Object.assign(seat, { tiles: hands[seat.seat]?.length, discards: [], taken: [], opened: null, fines: 0 });
  }
}

/** @param {Folded} view @param {Extract<GameEvent, {seat: number}>} event */
function seatStep({ round, seats, rules }, event) {
  const [seat, left] = [seats[event.seat], seats[leftOf(event.seat)]];
  const meld = "meld" in event ? round.melds?.find(({ id }) => id === event.meld) : undefined;
  /** The taken tile is spent by whatever reaches the table next. @param {number} count */
  const lay = (count) => {
    seat.tiles -= count;
    round.must_use = null;
  };
  switch (event.type) {
    case "tile_drawn":
      seat.tiles += 1;
      if (event.source === "pile") {
        round.pile -= 1;
        round.pile_tiles?.shift();
      } else {
        seat.taken.push(...left.discards.splice(-1));
        if ("must_use" in round) round.must_use = event.tile;
      }
      break;
    case "tile_discarded":
    case "hand_finished":
      seat.tiles -= 1;
      seat.discards.push(event.tile);
      break;
    case "indicator_shown":
      round.shown = event.seat;
      break;
    case "tiles_melded":
      lay(event.melds.flatMap(({ tiles }) => tiles).length);
      if (!seat.opened && rules.escalating) escalate(round, event);
      seat.opened ??= event.melds[0].kind === "pair" ? "pairs" : "sets";
      round.melds?.push(...structuredClone(event.melds));
      break;
    case "tile_laid_off":
      lay(1);
      meld?.tiles[event.end === "low" ? "unshift" : "push"](event.tile);
      break;
    case "okey_swapped":
      lay(0);
      meld?.tiles.splice(placeOfOkey(meld, event.tile, round.okey), 1, event.tile);
      break;
    case "tile_returned":
      lay(1);
      left.discards.push(...seat.taken.splice(-1));
      break;
    case "fined":
      seat.fines += event.points;
      break;
    case "control_changed":
      seat.away = event.away;
  }
}

/** The next opening of the same kind has to beat this one. @param {Api["RoundView"]} round @param {EventOf<"tiles_melded">} opening */
function escalate({ opening_needed: needed }, { melds, points }) {
  if (!needed) return;
  if (melds[0].kind === "pair") needed.pairs = Math.max(needed.pairs, melds.length + 1);
  else needed.points = Math.max(needed.points, points + 1);
}
