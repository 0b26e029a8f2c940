// Takes an entrant to their table when a stage of a tournament begins. That happens once for each game, so that
// whoever walks away from the table on purpose is not dragged back.

import { account, address, client, load, Problem, pause } from "./api.js";
import { go } from "./navigation.js";
import { playAddress } from "./shell.js";

const ENTERED = "okey.entered";
const VISITED = "okey.visited";
// As many as a player can be entered in.
const MOST_KEPT = 20;
// A tab that is in sight should be the one to go.
const HIDDEN_TAB_WAITS_MS = 2000;

/** @param {string} id @param {string | null} [code] */
export const tournamentAddress = (id, code) => address(`/tournaments/${id}`, { code });

/** @param {string} key @returns {string[]} */
const kept = (key) => JSON.parse(localStorage.getItem(key) ?? "[]");

/** @param {string} key @param {string} id @param {boolean} wanted */
function keep(key, id, wanted) {
  const others = kept(key).filter((other) => other !== id);
  localStorage.setItem(key, JSON.stringify((wanted ? [...others, id] : others).slice(-MOST_KEPT)));
}

/** @param {string} tournament @param {boolean} entered */
export const noteEntry = (tournament, entered) => keep(ENTERED, tournament, entered);
/** @param {string} game */
export const noteVisit = (game) => keep(VISITED, game, true);

/** The player's games in play at tournaments. @returns {Promise<Api["GameSummary"][]>} */
export async function ownTables() {
  /** @type {Api["Page_GameSummary_"]} */
  const { results } = await load("/games", { player: "me", status: "playing", limit: 100 });
  return results.filter((game) => game.tournament);
}

/** Goes to the one of these at which the player is awaited, if there is one. @param {Api["GameSummary"][]} tables */
export async function goIfAwaited(tables) {
  if (document.hidden) await pause(HIDDEN_TAB_WAITS_MS);
  const table = tables.find(
    (game) => kept(ENTERED).includes(game.tournament ?? "") && !kept(VISITED).includes(game.id),
  );
  if (table) await go(playAddress(table.id));
}

/** For a page on which an entrant may pass the time. It costs nothing for anyone else. */
export function awaitTable() {
  let stop = () => {};
  const look = () =>
    ownTables()
      .then(goIfAwaited)
      .catch((problem) => problem instanceof Problem || Promise.reject(problem));
  const listen = () => {
    stop();
    if (!account() || !kept(ENTERED).length || document.hidden) return;
    stop = client.follow("/me/stream", {
      onevent: ({ type, tournament }) => {
        if (type === "snapshot" || (type === "game_started" && tournament)) look();
        if (type === "tournament_ended" || type === "entry_ended") noteEntry(tournament, false);
      },
    });
  };
  document.addEventListener("visibilitychange", listen);
  addEventListener("account", listen);
  listen();
}
