// Dragging a tile with a mouse, a finger or a pen.

import { h } from "../lib/dom.js";

const SLACK_PX = 6;

/**
 * Call it on `pointerdown`. A press that hardly moves stays a click.
 * Otherwise `onlift()` runs, and then `ondrop(element)` with what lies under the pointer, or with null if cancelled.
 * @param {PointerEvent} press
 * @param {{onlift: () => void, ondrop: (target: Element | null) => void}} handlers
 */
export function drag(press, { onlift, ondrop }) {
  const tile = [.../** @type {Element} */ (press.currentTarget).querySelectorAll(".tile")].at(-1);
  if (!tile || press.button !== 0 || !press.isPrimary) return;
  const listening = new AbortController();
  const face = tile.cloneNode(true);
  /** @type {HTMLElement | undefined} */
  let flying;

  /** @param {PointerEvent} event */
  function move({ clientX: x, clientY: y }) {
    if (!flying && Math.hypot(x - press.clientX, y - press.clientY) < SLACK_PX) return;
    if (!flying) {
      flying = document.body.appendChild(h(".flying.held", { "aria-hidden": true }, face));
      onlift();
    }
    flying.style.translate = `${x}px ${y}px`;
  }

  /** @param {PointerEvent} event */
  function release({ type, clientX: x, clientY: y }) {
    listening.abort();
    if (!flying) return;
    flying.remove();
    // A mouse that comes back to where it started would click as well.
    /** @param {Event} click */
    const swallow = (click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    ondrop(type === "pointerup" ? document.elementFromPoint(x, y) : null);
  }

  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    const listener = type === "pointermove" ? move : release;
    addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), {
      signal: listening.signal,
    });
  }
}
