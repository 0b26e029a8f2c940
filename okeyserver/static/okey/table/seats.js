// Who sits where, and what to call them.

import { fullName } from "../lib/names.js";
import { playerName, t } from "../lib/words.js";

/** @typedef {Pick<Api["SeatView"], "player"> & {bot: string | null}} Sitter in a view, or in a list of games */

export const SEATS = [0, 1, 2, 3];
const PLACES = ["bottom", "right", "top", "left"];
const ALIKE = new Intl.Collator("en", { sensitivity: "accent" });
const TEAMS = [0, 1].map((seat) => [seat, seat + 2]);

/** @param {number} seat */
export const leftOf = (seat) => (seat + 3) % 4;
/** @param {Sitter} seat */
export const isTaken = (seat) => Boolean(seat.player || seat.bot);
/** @param {View} view */
export const isYuzbir = (view) => view.variant === "101";

/** Play passes to the right of whoever sits at the bottom. @param {number} seat @param {number} bottom */
export const placeOf = (seat, bottom) => PLACES[(seat - bottom + 4) % 4];

/** With no mark, for where one is drawn beside it. @param {{seats: Sitter[]}} view @param {number} number */
export function shortNameOf(view, number) {
  const { player, bot } = view.seats[number];
  if (player?.name) return playerName(player);
  return bot ? t(`bot.name.${number}`) : t("seat.numbered", { number: number + 1 });
}

/**
 * For sentences and legends. A name gets its mark if another seat has the same, and its seat if that is not enough.
 * @param {{seats: Sitter[]}} view
 * @param {number} number
 */
export function nameOf(view, number) {
  const marked = (/** @type {number} */ seat) => {
    const { player } = view.seats[seat];
    return player?.name ? fullName(player) : shortNameOf(view, seat);
  };
  const isOwn = (/** @type {(seat: number) => string} */ name) =>
    SEATS.every((seat) => seat === number || ALIKE.compare(name(seat), name(number)) !== 0);
  if (isOwn((seat) => shortNameOf(view, seat))) return shortNameOf(view, number);
  return isOwn(marked) ? marked(number) : `${marked(number)} · ${number + 1}`;
}

/** The seats that share a score: four of one, or two of two. @param {View} view */
export const sidesOf = (view) => SEATS.map((seat) => (view.rules.teams ? TEAMS[seat] : [seat])).filter(Boolean);
/** @param {View} view @param {number[]} side */
export const sideName = (view, side) => side.map((seat) => nameOf(view, seat)).join(" & ");
