// Shows a tile travelling between a seat and a stack or the pile.

import { h } from "../lib/dom.js";
import { leftOf } from "./seats.js";
import { drawTile } from "./tile.js";

const FLIGHT_MS = 300;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} seat */
export const stackOf = (seat) => `[data-stack="${seat}"] .stack`;

/** Call it once the table has been drawn as it is after `event`. @param {Dealt} view @param {GameEvent} event */
export function showFlight(view, event) {
  if (!("seat" in event)) return;
  const hand = `[data-seat="${event.seat}"]`;
  const left = stackOf(leftOf(event.seat));
  switch (event.type) {
    case "tile_drawn":
      return event.source === "pile" ? fly(view, ".pile", hand, null) : fly(view, left, hand, event.tile);
    case "tile_discarded":
      return fly(view, hand, stackOf(event.seat), event.tile);
    case "tile_returned":
      return fly(view, hand, left, event.tile);
    case "tile_laid_off":
      return fly(view, hand, `[data-meld="${event.meld}"]`, event.tile);
    case "okey_swapped":
      return fly(view, `[data-meld="${event.meld}"]`, hand, view.round.okey);
  }
}

/**
 * @param {Dealt} view
 * @param {string} origin a selector
 * @param {string} goal a selector
 * @param {Tile | null} tile
 */
export function fly(view, origin, goal, tile) {
  const [from, to] = [origin, goal].map((selector) => document.querySelector(selector));
  if (!from || !to || stillness.matches || document.hidden) return;
  const flying = h(".flying", { "aria-hidden": true }, drawTile(tile, view));
  document.body.append(flying);
  const flight = flying.animate([centreOf(from), centreOf(to)], { duration: FLIGHT_MS, easing: "ease-out" });
  flight.onfinish = () => flying.remove();
  if (to.matches(".stack, .slot")) to.lastElementChild?.animate({ opacity: [0, 0] }, FLIGHT_MS);
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { translate: `${x + width / 2}px ${y + height / 2}px` };
}
