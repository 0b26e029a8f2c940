// The rack as data: 30 slots in two rows, each a tile or null.

import { inOrder, without } from "../table/tile.js";

export const ROW = 15;
export const SLOTS = 2 * ROW;

/** @param {number} slot */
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

/** Slides tiles along their row to empty `slot`. Null if the row is full. @param {Rack} rack @param {number} slot */
export function withRoomAt(rack, slot) {
  const gaps = [...rack.keys()].filter((gap) => !rack[gap] && rowOf(gap) === rowOf(slot));
  if (!gaps.length) return null;
  const nearest = gaps.reduce((best, gap) => (Math.abs(gap - slot) <= Math.abs(best - slot) ? gap : best));
  return rack.toSpliced(nearest, 1).toSpliced(slot, 0, null);
}

/** @param {Rack} rack @param {number} from @param {number} to */
export const swapped = (rack, from, to) => rack.with(from, rack[to]).with(to, rack[from]);

/** @param {Rack} rack @param {number} from @param {number} to */
export function moved(rack, from, to) {
  return withRoomAt(rack.with(from, null), to)?.with(to, rack[from]) ?? swapped(rack, from, to);
}

/** The slots of each row of touching tiles. @param {Rack} rack */
export function clusters(rack) {
  /** @type {number[][]} */
  const found = [];
  rack.forEach((tile, slot) => {
    if (!tile) return;
    if (slot % ROW && rack[slot - 1]) found.at(-1)?.push(slot);
    else found.push([slot]);
  });
  return found;
}

/**
 * A rack with each of `sets` whole, and the rest of `hand` at the far end. Where there is no room for every gap, the
 * first sets touch one another, which leaves them readable; a loose tile beside one would not.
 * @param {Tile[][]} sets
 * @param {Tile[]} hand
 */
export function laidOut(sets, hand) {
  const rest = inOrder(without(hand, ...sets.flat()));
  for (let touching = 0; touching < sets.length; touching++) {
    const blocks = sets.map((tiles, place) => (place < touching ? tiles : [...tiles, null]));
    for (const rows of splits(blocks)) {
      const free = rows.map((row) => Math.max(0, ROW - row.length));
      if (rows.some((row) => row.slice(ROW).some(Boolean)) || free[0] + free[1] < rest.length) continue;
      const cut = Math.max(0, rest.length - free[1]);
      return [...filled(rows[0], rest.slice(0, cut)), ...filled(rows[1], rest.slice(cut))];
    }
  }
  return fitted([], hand);
}

/** Every way to share `blocks` between the two rows, the fullest upper row first. @param {Rack[]} blocks */
function* splits(blocks) {
  for (let lower = 0; lower < 2 ** blocks.length; lower++) {
    yield [0, 1].map((row) => blocks.filter((_, place) => ((lower >> (blocks.length - 1 - place)) & 1) === row).flat());
  }
}

/** One row, from both its ends. @param {Rack} start @param {Tile[]} end @returns {Rack} */
const filled = (start, end) => [...Array.from({ length: ROW - end.length }, (_, slot) => start[slot] ?? null), ...end];
