// A meld of 101: what its tiles stand for, and what to call it.

import { listed, t } from "../lib/words.js";
import { colourOf, numberOf, tileName } from "./tile.js";

export const WHOLE_HAND = 21;

/** What each tile is. An okey is null, since it could be anything. @param {Tile[]} tiles @param {Tile} okey */
export const facesOf = (tiles, okey) => tiles.map((tile) => (tile === okey ? null : tile === "J" ? okey : tile));

/** The number at the low end of a run, whichever tile lies there. @param {(Tile | null)[]} faces */
export function lowOf(faces) {
  const known = faces.findIndex(Boolean);
  return numberOf(faces[known] ?? "") - known;
}

/**
 * A run may hold both okeys; the number says which one `tile` replaces.
 * @param {Meld} meld
 * @param {Tile} tile
 * @param {Tile} okey
 */
export function placeOfOkey({ kind, tiles }, tile, okey) {
  return kind === "run" ? numberOf(tile === "J" ? okey : tile) - lowOf(facesOf(tiles, okey)) : tiles.indexOf(okey);
}

/** Whether a playable tile would free the meld's okey rather than extend it. @param {Meld} meld @param {Tile} tile @param {Tile} okey */
export const freesOkey = (meld, tile, okey) =>
  meld.tiles[placeOfOkey(meld, tile, okey)] === okey && (meld.kind !== "group" || meld.tiles.length === 4);

/** The melds of a move. The server always sends their tiles as a list. @param {Move} move */
export const meldsOf = (move) => (move.type === "meld" ? /** @type {Meld[]} */ (move.melds) : []);

/** Such as "blue 9–13", or "three 11s with an okey". @param {Meld} meld @param {Dealt} view */
export function meldName({ kind, tiles }, { round: { okey } }) {
  const faces = facesOf(tiles, okey);
  const face = faces.find(Boolean);
  if (!face) return t("meld.okeys");
  const low = lowOf(faces);
  const name = t(kind === "group" ? `meld.group.${tiles.length}` : `meld.${kind}`, {
    colour: t(`tile.${colourOf(face)}`),
    number: numberOf(face),
    tile: tileName(face),
    low,
    high: low + tiles.length - 1,
  });
  return tiles.includes(okey) ? t("meld.with_okey", { name }) : name;
}

/** @param {Meld[]} melds @param {Dealt} view */
export function meldNames(melds, view) {
  if (melds.length < 2 || melds.some(({ kind }) => kind !== "pair"))
    return listed(melds.map((meld) => meldName(meld, view)));
  const { okey } = view.round;
  return t("meld.pairs", {
    tiles: listed(melds.map(({ tiles }) => tileName(tiles.find((tile) => tile !== okey) ?? okey))),
  });
}

/** @param {Dealt} view @param {number[]} ids */
export const meldsById = (view, ids) => (view.round.melds ?? []).filter(({ id }) => ids.includes(id));
