// @ts-nocheck
// The rack as data: 30 slots in two rows, each a tile or null.

import { inOrder, without } from "../table/tile.js";

export const ROW = 15;
export const SLOTS = 2 * ROW;

const rowOf = (slot) => Math.floor(slot / ROW);

/**
 * `rack` holding exactly `hand`, with no tile moved that stays. The server fits a rack the same way.
 * @param {Rack} rack
 * @param {Tile[]} hand
 */
export function fitted(rack, hand) {
  let missing = hand;
  const slots = Array.from({ length: SLOTS }, (_, slot) => {
    const tile = rack[slot];
    if (!tile || !missing.includes(tile)) return null;
    missing = without(missing, tile);
    return tile;
  });
  for (const tile of inOrder(missing)) slots[landing(slots)] = tile;
  return slots;
}

/** After the last tile if there is room, so that a new tile does not close a gap between two sets. @param {Rack} rack */
function landing(rack) {
  return rack[SLOTS - 1] ? rack.lastIndexOf(null) : rack.findLastIndex(Boolean) + 1;
}

/** Slides tiles along their row to empty `slot`. Null if the row is full. */
export function withRoomAt(rack, slot) {
  const gaps = [...rack.keys()].filter((gap) => !rack[gap] && rowOf(gap) === rowOf(slot));
  if (!gaps.length) return null;
  const nearest = gaps.reduce((best, gap) => (Math.abs(gap - slot) <= Math.abs(best - slot) ? gap : best));
  return rack.toSpliced(nearest, 1).toSpliced(slot, 0, null);
}

export const swapped = (rack, from, to) => rack.with(from, rack[to]).with(to, rack[from]);

export function moved(rack, from, to) {
  return withRoomAt(rack.with(from, null), to)?.with(to, rack[from]) ?? swapped(rack, from, to);
}

/** The slots of each row of touching tiles. */
export function clusters(rack) {
  const found = [];
  rack.forEach((tile, slot) => {
    if (!tile) return;
    if (slot % ROW && rack[slot - 1]) found.at(-1).push(slot);
    else found.push([slot]);
  });
  return found;
}

/** A rack with each of `sets` apart and whole, and the rest of `hand` at the far end. */
export function laidOut(sets, hand) {
  const rows = [[], []];
  for (const tiles of sets.toSorted((a, b) => b.length - a.length)) {
    rows.find((row) => row.length + tiles.length <= ROW)?.push(...tiles, null);
  }
  const rack = rows.flatMap((row) => Array.from({ length: ROW }, (_, slot) => row[slot] ?? null));
  for (const tile of without(hand, ...rack).toReversed()) rack[rack.lastIndexOf(null)] = tile;
  return rack;
}
