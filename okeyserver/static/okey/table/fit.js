// The table never scrolls. What has too much in it for a small screen is drawn smaller instead.

const SMALLEST = 0.5;
const HALVINGS = 5;

/** Gives each `.fitted` element the largest `--fit`, up to 1, at which nothing spills out of it. Call it after drawing. */
export function fitAll() {
  for (const box of document.querySelectorAll(".fitted")) if (box instanceof HTMLElement) fit(box);
}

addEventListener("resize", fitAll);

/** @param {HTMLElement} box */
function fit(box) {
  const parts = [box, ...box.querySelectorAll(".seat, .melds, .sheet")];
  /** @param {number} scale */
  const fitsAt = (scale) => {
    box.style.setProperty("--fit", String(scale));
    return parts.every((part) => part.scrollHeight <= part.clientHeight && part.scrollWidth <= part.clientWidth);
  };
  if (fitsAt(1)) return;
  let [small, large] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (small + large) / 2;
    if (fitsAt(middle)) small = middle;
    else large = middle;
  }
  fitsAt(small);
}
