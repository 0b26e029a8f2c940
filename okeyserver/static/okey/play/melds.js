// @ts-nocheck
// Reads the melds of 101 off the rack, for the running total. The server alone judges them.

import { colourOf, numberOf } from "../table/tile.js";
import { clusters } from "./slots.js";

/** Each row of touching tiles that is a meld, as `{kind, tiles, points, slots}`. */
export function meldsOn(rack, okey) {
  return clusters(rack).flatMap((slots) => {
    const meld = asMeld(
      slots.map((slot) => rack[slot]),
      okey,
    );
    return meld ? [{ ...meld, slots }] : [];
  });
}

function asMeld(tiles, okey) {
  const faces = tiles.map((tile) => (tile === okey ? null : tile === "J" ? okey : tile));
  const plain = faces.filter(Boolean);
  if (tiles.length < 3)
    return tiles.length === 2 && new Set(plain).size < 2 ? { kind: "pair", tiles, points: 0 } : null;
  const [run, group] = [runPoints(faces), groupPoints(plain, tiles.length)];
  if (run || group) return { kind: run > group ? "run" : "group", tiles, points: Math.max(run, group) };
  const falling = runPoints(faces.toReversed());
  return falling ? { kind: "run", tiles: tiles.toReversed(), points: falling } : null;
}

function runPoints(faces) {
  const known = faces.findIndex(Boolean);
  const low = numberOf(faces[known]) - known;
  const high = low + faces.length - 1;
  const fits = faces.every((face, place) => !face || face === colourOf(faces[known]) + (low + place));
  return fits && low >= 1 && high <= 13 ? ((low + high) * faces.length) / 2 : 0;
}

function groupPoints(plain, size) {
  const fits = size <= 4 && new Set(plain.map(numberOf)).size === 1 && new Set(plain).size === plain.length;
  return fits ? numberOf(plain[0]) * size : 0;
}
