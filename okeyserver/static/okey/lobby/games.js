// @ts-nocheck
// A list of games, each with the way into it.

import { h } from "../lib/dom.js";
import { playAddress } from "../lib/shell.js";
import { day, t, variantName } from "../lib/words.js";
import { isTaken, nameOf } from "../table/seats.js";

export function drawGames(games, { own, none }) {
  return games.length
    ? h(
        "ul.games",
        games.map((game) => drawGame(game, own)),
      )
    : h("p.soft", none);
}

function drawGame(game, own) {
  const ended = !["waiting", "playing"].includes(game.status);
  const seated = game.seats.filter(isTaken);
  const names = seated.map(({ seat }, place) => [
    place > 0 && ", ",
    h("bdi", { class: { won: game.status === "finished" && game.ranks[seat] === 1 } }, nameOf(game, seat)),
  ]);
  const state = ended
    ? day(game.created_at)
    : game.round
      ? t("round", { number: game.round })
      : t("games.seated", { seated: seated.length });
  const way = ended ? "replay" : game.your_seat !== null ? "resume" : game.status === "waiting" ? "join" : "watch";
  return h(
    "li",
    { "data-key": game.id },
    h(
      "div",
      h("b", variantName(game.variant)),
      h("span.soft", ` · ${state}`, game.rated && ` · ${t("rated")}`),
      h("small", names),
    ),
    h(
      "a.button",
      { href: ended ? `/replay/${game.id}` : playAddress(game.id), class: { primary: own } },
      t(`games.${way}`),
    ),
  );
}
