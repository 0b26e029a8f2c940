// The turn's clock, and the count to the next deal.

import { h, patch } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @typedef {import("./game.js").Game} Game */

const TICK_MS = 250;
const HURRY_SECONDS = 5;

/** @param {Game} game */
export const drawClock = (game) =>
  Boolean(game.view.round?.deadline ?? game.view.clock_seconds_left) && h("span.clock", clockFace(game));

/** @param {Game} game */
export function runClocks(game) {
  setInterval(() => {
    for (const clock of document.querySelectorAll(".clock")) patch(clock, clockFace(game));
    for (const count of document.querySelectorAll(".seconds")) patch(count, Math.ceil(game.secondsLeft()));
  }, TICK_MS);
}

/** @param {Game} game */
function clockFace(game) {
  const left = game.view.clock_seconds_left ?? game.secondsLeft();
  const seconds = Math.ceil(left);
  const text = seconds < 100 ? seconds : new Date(seconds * 1000 - 1).toISOString().slice(seconds > 3600 ? 11 : 14, 19);
  const hurry = left < HURRY_SECONDS;
  return [
    h("progress", { max: game.view.turn_seconds, value: left, class: { hurry }, "aria-label": t("clock") }),
    h("b", { class: { hurry } }, text),
  ];
}
