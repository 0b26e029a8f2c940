// @ts-nocheck
// Shows a tile travelling between a seat and a stack or the pile.

import { h } from "../lib/dom.js";
import { leftOf } from "./seats.js";
import { drawTile } from "./tile.js";

const FLIGHT_MS = 300;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Call it once the table has been drawn as it is after `event`. */
export function showFlight(view, event) {
  const hand = `[data-seat="${event.seat}"]`;
  const stack = (seat) => `[data-stack="${seat}"] .stack`;
  const route = {
    tile_drawn: event.source === "pile" ? [".pile", hand, null] : [stack(leftOf(event.seat)), hand, event.tile],
    tile_discarded: [hand, stack(event.seat), event.tile],
    tile_returned: [hand, stack(leftOf(event.seat)), event.tile],
    tile_laid_off: [hand, `[data-meld="${event.meld}"]`, event.tile],
    okey_swapped: [`[data-meld="${event.meld}"]`, hand, view.round?.okey],
  }[event.type];
  if (route) fly(view, ...route);
}

/** `origin` and `goal` are selectors. */
export function fly(view, origin, goal, tile) {
  const [from, to] = [origin, goal].map((selector) => document.querySelector(selector));
  if (!from || !to || stillness.matches || document.hidden) return;
  const flying = h(".flying", { "aria-hidden": true }, drawTile(tile, view));
  document.body.append(flying);
  flying.animate([centreOf(from), centreOf(to)], { duration: FLIGHT_MS, easing: "ease-out" }).onfinish = () =>
    flying.remove();
  if (to.matches(".stack, .slot")) to.lastChild?.animate({ opacity: [0, 0] }, FLIGHT_MS);
}

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { translate: `${x + width / 2}px ${y + height / 2}px` };
}
