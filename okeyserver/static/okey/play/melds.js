// Reads the melds of 101 off the rack, for the running total. The server alone judges them.

import { facesOf, lowOf } from "../table/melds.js";
import { colourOf, numberOf } from "../table/tile.js";
import { clusters } from "./slots.js";

/** @typedef {Meld & {points: number, slots: number[]}} RackMeld */

/** @param {{points: number}[]} melds */
export const pointsOf = (melds) => melds.reduce((total, meld) => total + meld.points, 0);

/** The melds in each row of touching tiles that has nothing else in it. @param {Rack} rack @param {Tile} okey */
export function meldsOn(rack, okey) {
  /** As one meld, or else as several: nine pairs leave no room for gaps. @param {number[]} slots @returns {RackMeld[]} */
  const read = (slots) => {
    const tiles = slots.flatMap((slot) => rack[slot] ?? []);
    const whole = asMeld(tiles, okey);
    if (whole) return [{ ...whole, slots }];
    const ways = slots.flatMap((_, cut) => {
      const first = asMeld(tiles.slice(0, cut), okey);
      const others = first ? read(slots.slice(cut)) : [];
      return first && others.length ? [[{ ...first, slots: slots.slice(0, cut) }, ...others]] : [];
    });
    return ways.reverse().sort((a, b) => pointsOf(b) - pointsOf(a))[0] ?? [];
  };
  return clusters(rack).flatMap(read);
}

/** @param {Tile[]} tiles @param {Tile} okey @returns {Meld & {points: number} | null} */
function asMeld(tiles, okey) {
  const faces = facesOf(tiles, okey);
  const plain = faces.filter((face) => face !== null);
  if (tiles.length < 2) return null;
  if (tiles.length === 2) return new Set(plain).size < 2 ? { kind: "pair", tiles, points: 0 } : null;
  const [run, group] = [runPoints(faces), groupPoints(plain, tiles.length)];
  if (run || group) return { kind: run > group ? "run" : "group", tiles, points: Math.max(run, group) };
  const falling = runPoints(faces.toReversed());
  return falling ? { kind: "run", tiles: tiles.toReversed(), points: falling } : null;
}

/** @param {(Tile | null)[]} faces */
function runPoints(faces) {
  const [colour, low] = [colourOf(faces.find(Boolean) ?? ""), lowOf(faces)];
  const high = low + faces.length - 1;
  const fits = faces.every((face, place) => !face || face === colour + (low + place));
  return fits && low >= 1 && high <= 13 ? ((low + high) * faces.length) / 2 : 0;
}

/** @param {Tile[]} plain @param {number} size */
function groupPoints(plain, size) {
  const fits = size <= 4 && new Set(plain.map(numberOf)).size === 1 && new Set(plain).size === plain.length;
  return fits ? numberOf(plain[0]) * size : 0;
}
