// A list of games, each with how it stands and the way into it.

import { account } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { askToClose, askToEnd, askToLeave, isAlone, leave } from "../lib/leaving.js";
import { fullName } from "../lib/names.js";
import { trying } from "../lib/notices.js";
import { gameName } from "../lib/settings.js";
import { playAddress } from "../lib/shell.js";
import { day, t } from "../lib/words.js";
import { nameInLine } from "../people/person.js";
import { isTaken, nameOf } from "../table/seats.js";
import { PagedList } from "./paging.js";

/** @param {Listed} game */
const hasEnded = (game) => !["waiting", "playing"].includes(game.status);
/** One that was called off before the first deal has nothing to show. @param {Listed} game */
export const hasReplay = (game) => hasEnded(game) && game.round !== null;
/** @param {Listed} game */
export const isInvited = (game) => game.seats.some((seat) => seat.reserved_for === account()?.player.id);

/**
 * @param {import("../client/connection.js").Query} query
 * @param {number} step
 * @param {(game: Listed) => boolean} [keep]
 */
export const listOfGames = (query, step, keep) => new PagedList({ path: "/games", query, step, keep });

/**
 * @param {Listed[]} games
 * @param {{player?: string, onleft?: () => unknown}} [about] whose results to tell, and what to call once the reader
 * has left one of their own games
 */
export function drawGames(games, { player, onleft } = {}) {
  const row = (/** @type {Listed} */ game) =>
    h(
      "li",
      { "data-key": game.id },
      h(
        "div",
        h("b", gameName(game)),
        h(
          "span.soft",
          ` · ${stateOf(game)}`,
          game.rated && ` · ${t("rated")}`,
          game.tournament && ` · ${t("tournament")}`,
        ),
        drawOutcome(game, player),
        h("small", drawNames(game)),
        drawAbsence(game),
      ),
      h(".ways", drawWayIn(game, Boolean(onleft)), onleft && drawWayOut(game, onleft)),
    );
  return games.length > 0 && h("ul.games", games.map(row));
}

/** @param {Listed} game */
function stateOf(game) {
  if (hasEnded(game)) return day(game.created_at);
  if (game.round) return t("round", { number: game.round });
  return t("games.seated", { seated: game.seats.filter(isTaken).length });
}

/** @param {Listed} game @param {number} seat */
const hasWon = (game, seat) => !game.draw && game.winners?.includes(seat) && !game.forfeits?.includes(seat);

/** @param {Listed} game @param {string} [player] */
function drawOutcome(game, player) {
  if (!hasEnded(game)) return null;
  const seat = game.seats.find((each) => player && each.player?.id === player)?.seat;
  /** @param {string} key @param {string} [kind] */
  const tag = (key, kind = "") => [" ", h(`span.tag${kind}`, t(key, { rank: game.ranks?.[seat ?? 0] }))];
  if (seat !== undefined && game.forfeits?.includes(seat)) return tag("games.forfeit", ".warning");
  if (!game.winners?.length) return tag("games.abandoned");
  if (game.draw) return tag("games.draw");
  if (seat === undefined) return null;
  const rivalWon = game.winners.length > (game.rules.teams ? 2 : 1);
  if (hasWon(game, seat)) return tag(rivalWon ? "games.shared" : "games.won", ".gold");
  return tag(game.rules.teams ? "games.lost" : "games.rank");
}

/** @param {Listed} game */
function drawNames(game) {
  return game.seats.filter(isTaken).map(({ seat, player }, place) => {
    const name = h("bdi", { class: { won: hasWon(game, seat) } }, player ? fullName(player) : nameOf(game, seat));
    return [
      place > 0 && ", ",
      nameInLine(name, player, game.id),
      game.forfeits?.includes(seat) && ` (${t("games.forfeited")})`,
    ];
  });
}

/** @param {Listed} game */
const isAway = (game) => game.status === "playing" && game.your_seat !== null && game.seats[game.your_seat].away;

/** @param {Listed} game */
function drawAbsence(game) {
  if (!isAway(game)) return null;
  if (game.tournament) return h("small.absence", t("tournament.away"));
  const deserted = game.seats.every((seat) => !seat.player || seat.away);
  return h("small.absence", t(game.rated ? "games.away_rated" : deserted ? "games.away_ends" : "games.away"));
}

/** @param {Listed} game @param {boolean} own */
function drawWayIn(game, own) {
  if (hasEnded(game)) return h("a.button", { href: `/replay/${game.id}` }, t("games.replay"));
  const open = game.status === "waiting" && game.seats.some((seat) => !isTaken(seat) && !seat.reserved_for);
  const way = isInvited(game) ? "join" : own || game.your_seat !== null ? "resume" : open ? "join" : "watch";
  return h("a.button", { href: playAddress(game.id), class: { primary: own } }, t(`games.${way}`));
}

/** @param {Listed} game @param {() => unknown} onleft */
function drawWayOut(game, onleft) {
  /** @param {string} key @param {() => Promise<unknown>} action */
  const way = (key, action) =>
    button(
      "",
      t(key),
      trying(() => action().then(onleft)),
    );
  if (game.status === "playing") {
    if (isAlone(game)) return way("games.end", () => askToEnd(game));
    return game.your_seat !== null && !isAway(game) && way("games.leave", () => askToLeave(game));
  }
  if (isInvited(game)) return way("games.decline", () => leave(game.id));
  const hosting = game.host === account()?.player.id || game.your_seat === null;
  return hosting ? way("games.close", () => askToClose(game)) : way("games.leave", () => leave(game.id));
}
