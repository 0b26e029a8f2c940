// Anybody can choose any name, so a name is shown with what tells its bearer apart. players/names.py has the same rule.

import { h } from "./dom.js";
import { playerName, t, visible } from "./words.js";

/** @typedef {Pick<Api["PlayerName"], "name" | "username">} Named */

/** "guest" or "@username". Null if the name says it all: it is the username, or the server made it up. @param {Named} player */
export function markOf({ name, username }) {
  if (username) return name === username ? null : `@${visible(username)}`;
  return /^(Guest \d{4}|Deleted player)$/.test(name) ? null : t("name.mark.guest");
}

/** For use inside a sentence. @param {Named} player */
export function fullName(player) {
  const mark = markOf(player);
  return mark ? `${playerName(player)} (${mark})` : playerName(player);
}

/** A long name cannot push its mark out of sight. @param {Named} player */
export function drawName(player) {
  const mark = markOf(player);
  return h("span.person", h("bdi", playerName(player)), mark && [" ", h("bdi.handle", mark)]);
}
