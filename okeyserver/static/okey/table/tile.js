// One tile. Its colour is also a shape under the number, and a name for screen readers.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/**
 * As much of a view as says which tiles are wild. Without one, none is.
 * @typedef {{round: {okey: Tile} | null, rules: Record<string, unknown>}} Wilds
 */

const COLOURS = "YBKR";

/** @param {Tile} tile */
export const colourOf = (tile) => tile[0];
/** @param {Tile} tile */
export const numberOf = (tile) => Number(tile.slice(1));

/** Whether `tile` is an okey in the round that `view` shows. @param {Tile} tile @param {Wilds} [view] */
export function isWild(tile, view) {
  return tile === view?.round?.okey || (tile === "J" && Boolean(view?.rules.false_jokers_wild));
}

/** @param {Tile} tile @param {Wilds} [view] */
export function tileName(tile, view) {
  const name = tile === "J" ? t("tile.J") : `${t(`tile.${colourOf(tile)}`)} ${numberOf(tile)}`;
  return isWild(tile, view) ? t("tile.okey", { name }) : name;
}

/**
 * A null `tile` lies face down.
 * @param {Tile | null} tile
 * @param {Wilds} [view]
 * @param {Record<string, unknown>} [classes]
 */
export function drawTile(tile, view, classes = {}) {
  if (!tile) return h("span.tile.back");
  return h(
    `span.tile.colour-${colourOf(tile)}`,
    {
      class: { wild: isWild(tile, view), ...classes },
      "data-tile": tile,
      role: "img",
      "aria-label": tileName(tile, view),
    },
    tile !== "J" && h("b", numberOf(tile)),
  );
}

/** @param {Tile[]} tiles @param {Wilds} [view] */
export const drawSet = (tiles, view) =>
  h(
    "span.set",
    tiles.map((tile) => drawTile(tile, view)),
  );

/** @param {Tile[]} tiles */
export function inOrder(tiles) {
  /** @param {Tile} tile */
  const place = (tile) => (tile === "J" ? 99 : COLOURS.indexOf(colourOf(tile)) * 13 + numberOf(tile));
  return tiles.toSorted((a, b) => place(a) - place(b));
}

/** `tiles` less one copy of each of `gone`. @param {Tile[]} tiles @param {Tile[]} gone */
export function without(tiles, ...gone) {
  const left = [...tiles];
  for (const tile of gone) if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
  return left;
}
