// @ts-nocheck
// Who sits where, and what to call them.

import { t } from "../lib/words.js";

export const SEATS = [0, 1, 2, 3];
const PLACES = ["bottom", "right", "top", "left"];

export const leftOf = (seat) => (seat + 3) % 4;
export const isTaken = (seat) => Boolean(seat.player || seat.bot);
export const isYuzbir = (view) => view.variant === "101";

/** Play passes to the right of whoever sits at the bottom. */
export const placeOf = (seat, bottom) => PLACES[(seat - bottom + 4) % 4];

export function nameOf(view, number) {
  const { player, bot } = view.seats[number];
  if (player?.name) return player.name;
  return bot ? t(`bot.name.${number}`) : t("seat.numbered", { number: number + 1 });
}

/** The seats that share a score: four of one, or two of two. */
export const sidesOf = (view) =>
  view.rules.teams
    ? [
        [0, 2],
        [1, 3],
      ]
    : SEATS.map((seat) => [seat]);
export const sideName = (view, side) => side.map((seat) => nameOf(view, seat)).join(" & ");
