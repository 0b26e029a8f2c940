// @ts-nocheck
// Follows a game from its events: `fold(view, event)` is the view one event later.

import { leftOf } from "./seats.js";

export function fold(before, event) {
  const view = structuredClone(before);
  view.seq = event.seq;
  STEPS[event.type]?.(view, event, view.seats[event.seat]);
  if (event.scores) for (const [number, seat] of view.seats.entries()) seat.score = event.scores[number];
  if (event.pot !== undefined) view.pot = event.pot;
  if (event.next && view.round) {
    Object.assign(view.round, { turn: event.next.seat, phase: event.next.phase, deadline: event.next.deadline });
  }
  return view;
}

function thrown(_view, { tile }, seat) {
  seat.tiles -= 1;
  seat.discards.push(tile);
}

/** The taken tile is spent by whatever reaches the table next. */
function laid(view, seat, count) {
  seat.tiles -= count;
  view.round.must_use = null;
}

const meldOf = (view, event) => view.round.melds.find((meld) => meld.id === event.meld);

const STEPS = {
  // Only a replay folds a deal, so nothing in it is hidden.
  round_dealt(view, { round: number, dealer, indicator, okey, pile, hands, pile_tiles }) {
    view.round = { number, dealer, indicator, okey, pile, pile_tiles: [...pile_tiles], shown: null, melds: [] };
    view.seats.forEach((seat, place) => {
      Object.assign(seat, { tiles: hands[place].length, discards: [], taken: [], opened: null, fines: 0 });
    });
  },
  tile_drawn(view, event, seat) {
    seat.tiles += 1;
    if (event.source === "pile") {
      view.round.pile -= 1;
      view.round.pile_tiles?.shift();
    } else {
      view.seats[leftOf(event.seat)].discards.pop();
      seat.taken.push(event.tile);
    }
  },
  tile_discarded: thrown,
  hand_finished: thrown,
  indicator_shown(view, event) {
    view.round.shown = event.seat;
  },
  pile_refilled(view, { pile, pile_tiles }) {
    Object.assign(view.round, { pile, pile_tiles: pile_tiles?.slice() });
    for (const seat of view.seats) seat.discards = seat.discards.slice(-1);
  },
  tiles_melded(view, { melds }, seat) {
    laid(view, seat, melds.flatMap((meld) => meld.tiles).length);
    seat.opened ??= melds[0].kind === "pair" ? "pairs" : "sets";
    view.round.melds.push(...structuredClone(melds));
  },
  tile_laid_off(view, event, seat) {
    laid(view, seat, 1);
    meldOf(view, event).tiles[event.end === "low" ? "unshift" : "push"](event.tile);
  },
  okey_swapped(view, event, seat) {
    const { kind, tiles } = meldOf(view, event);
    const { okey } = view.round;
    laid(view, seat, 0);
    tiles[kind === "run" ? placeInRun(tiles, event.tile, okey) : tiles.indexOf(okey)] = event.tile;
  },
  tile_returned(view, event, seat) {
    laid(view, seat, 1);
    seat.taken.pop();
    view.seats[leftOf(event.seat)].discards.push(event.tile);
  },
  fined(_view, event, seat) {
    seat.fines += event.points;
  },
  control_changed(_view, event, seat) {
    seat.away = event.away;
  },
  round_ended(view, event) {
    view.last_round = event;
  },
};

/** A run may hold both okeys; the number says which one `tile` replaces. */
function placeInRun(tiles, tile, okey) {
  const number = (plain) => Number((plain === "J" ? okey : plain).slice(1));
  const known = tiles.findIndex((each) => each !== okey);
  return known + number(tile) - number(tiles[known]);
}
