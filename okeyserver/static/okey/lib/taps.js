// A double tap counts once. Its second half may land on a button that is still at work, or on whatever came in its place.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const BUTTONS = "button, a, [role=button]";
// Tiles are tapped in quick runs, and a tap on one does nothing that cannot be undone.
const TILES = ".slot";
// A second press of one of these would be a second move.
const MOVES = ".table .felt *, .moves *";

/** @type {{event: MouseEvent, button: Element, label: string | null} | undefined} */
let last;
/** @type {WeakSet<Element>} */
const atWork = new WeakSet();

/** @param {MouseEvent} event @param {Element | null} button */
function isSecondHalf(event, button) {
  // A click from the keyboard has no `detail`.
  if (!last?.event.detail || !event.detail) return false;
  const distance = Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY);
  if (event.timeStamp - last.event.timeStamp > DOUBLE_TAP_MS || distance > DOUBLE_TAP_PX) return false;
  if (button?.matches(TILES) && last.button.matches(TILES)) return false;
  return button !== last.button || button.textContent !== last.label || button.matches(MOVES);
}

addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest(BUTTONS) : null;
    if (isSecondHalf(event, button) || (button && atWork.has(button))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (button) last = { event, button, label: button.textContent };
  },
  true,
);

/** Lets the button that is being pressed, if one is, do nothing more until the returned function is called. */
export function holdPressedButton() {
  const pressed = last?.event.eventPhase && !last.button.matches(`${TILES}, ${MOVES}`) ? last.button : null;
  if (pressed) atWork.add(pressed);
  return () => pressed && atWork.delete(pressed);
}
