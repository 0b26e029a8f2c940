// Leaving a game or ending it, after saying what that will mean.

import { account, call, ignoring, post } from "./api.js";
import { choose, confirmed } from "./notices.js";
import { t } from "./words.js";

/** @typedef {View | Api["GameSummary"]} AnyGame */

/** @param {AnyGame} game */
const others = (game) => game.seats.filter(({ player }) => player && player.id !== account()?.player.id);

/** Whether the player may end a game that has started. @param {AnyGame} game */
export const isAlone = (game) => !game.rated && !game.tournament && others(game).length === 0;

/** Gives up a seat or an invitation. A repeat finds that there is none, which is just as good. @param {string} id */
export const leave = (id) => post(`/games/${id}/leave`).catch(ignoring("not_seated", "not_found", "game_over"));

/** @param {string} id */
const end = (id) => post(`/games/${id}/abandon`).catch(ignoring("game_over"));

/** For a game against bots. @param {AnyGame} game */
export async function askToEnd(game) {
  if (await confirmed(t("leaving.end"), t("leaving.end_how"), t("leaving.end"))) await end(game.id);
}

/** For a table that is still waiting. Resolves with whether it was closed. @param {AnyGame} game */
export async function askToClose(game) {
  const company = others(game).length > 0;
  if (company && !(await confirmed(t("waiting.cancel"), t("leaving.close"), t("waiting.cancel")))) return false;
  await call("DELETE", `/games/${game.id}`).catch(ignoring("game_over"));
  return true;
}

/** For a game that has started. Resolves with whether the player has left it. @param {AnyGame} game */
export async function askToLeave(game) {
  /** @type {[string, (() => Promise<unknown>) | null][]} */
  const choices = [
    [t("leaving.stay"), null],
    [t(game.rated || game.tournament ? "leaving.forfeit" : "leaving.leave"), () => leave(game.id)],
  ];
  if (isAlone(game)) choices.push([t("leaving.end"), () => end(game.id)]);
  const meaning = game.rated ? "leaving.rated" : isAlone(game) ? "leaving.alone" : "leaving.company";
  const chosen = await choose(t("leave"), t(game.tournament ? "tournament.leaving" : meaning), choices);
  await chosen?.();
  return Boolean(chosen);
}
