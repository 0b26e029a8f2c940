// A seat's name plate: who it is, their score, and what there is to say of them.

import { button, h } from "../lib/dom.js";
import { markOf } from "../lib/names.js";
import { language, t } from "../lib/words.js";
import { isOther, openPerson } from "../people/person.js";
import { shortNameOf } from "./seats.js";

/** @param {number} score */
export const scoreText = (score) => String(score).replace("-", "−");

/** @param {View} view @param {number} seat */
export const initialOf = (view, seat) => [...shortNameOf(view, seat)][0].toLocaleUpperCase(language);

/**
 * @param {Dealt} view
 * @param {number} number
 * @param {import("./board.js").Parts} parts
 */
export function drawPlate(view, number, { note, clock }) {
  const seat = view.seats[number];
  const name = shortNameOf(view, number);
  const mark = seat.player && markOf(seat.player);
  const moving = view.round.turn === number;
  const team = view.rules.teams ? `team-${number % 2}` : null;
  // A small plate has room for the first few only.
  const tags = [
    moving && clock,
    note?.(number),
    seat.away && h("span.tag.warning", t("seat.away")),
    !view.paused && view.pause_asked.includes(number) && h("span.tag.gold", t("seat.pause")),
    seat.opened && h("span.tag.gold", t("seat.left", seat)),
    Boolean(seat.fines) && h("span.tag.warning", t("seat.fines", seat)),
    view.round.shown === number && h("span.tag.gold", t("seat.shown")),
    team && h(`span.tag.${team}`, t(`team.${number % 2}`)),
    view.round.dealer === number && h("span.tag", t("seat.dealer")),
    seat.bot && h("span.tag", t(`bot.${seat.bot}`)),
  ];
  return h(
    team ? `.plate.${team}` : ".plate",
    { class: { moving }, "aria-current": moving },
    h(`span.avatar.avatar-${number}`, { "aria-hidden": true }, initialOf(view, number)),
    h("bdi.name", { title: name }, name),
    mark && h("bdi.handle", { title: mark }, mark),
    h("span.score", { title: t("score") }, scoreText(seat.score)),
    h(".tags", tags),
    seat.player && isOther(seat.player) && drawPersonButton(seat.player, name, view.id),
  );
}

/** @param {Api["PlayerName"]} player @param {string} name @param {string} gameId */
function drawPersonButton(player, name, gameId) {
  const about = { "aria-label": t("person.about", { name }), title: name };
  return button(".about-player", null, () => openPerson(player, gameId), about);
}
