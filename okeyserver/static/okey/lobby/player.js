// A player's page: statistics, ratings over time, and recent games.

import { address, load } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plot } from "../lib/plot.js";
import { drawFacts } from "../lib/settings.js";
import { day, percent, playerName, t, tOr, variantName, visible } from "../lib/words.js";
import { isOther, showTies } from "../people/person.js";
import { drawGames, hasReplay, listOfGames } from "./games.js";
import { playerLink, ratingText } from "./leaderboard.js";
import { drawTabs, variantChoices } from "./variants.js";

const STEP = 8;

/**
 * As the statistics count it: one opponent with an account makes it a game against people. A partner is none.
 * @param {Listed} game
 * @param {string} id
 */
function opponentsIn(game, id) {
  const own = game.seats.findIndex(({ player }) => player?.id === id);
  const rivals = game.seats.filter(({ seat }) => (game.rules.teams ? seat % 2 !== own % 2 : seat !== own));
  return rivals.some(({ player }) => player) ? "people" : "bots";
}

/** @param {Visit} visit */
export async function drawPlayer({ show, signal, id, query: { variant, opponents } }) {
  const path = `/players/${encodeURIComponent(id)}`;
  /** @type {Api["Profile"]} */
  const player = await load(path);
  const games = listOfGames({ player: id, variant }, STEP, (game) => {
    const played = hasReplay(game) && game.seats.some((seat) => seat.player?.id === id);
    return played && (!opponents || opponentsIn(game, id) === opponents);
  });
  /** @type {[Api["PlayerStats"], Api["Page_VariantRating_"], unknown]} */
  const [stats, { results: ratings }] = await Promise.all([
    load(`${path}/stats`, { variant, opponents }),
    load(`${path}/ratings`, { variant }),
    games.refresh(),
  ]);
  /** @param {string} name @param {(string | undefined)[][]} choices */
  const tabs = (name, choices) => drawTabs(`#/player/${id}`, { variant, opponents }, name, choices);
  /** @param {string} title @param {Content[]} content */
  const section = (title, ...content) => h("section", h("h2", t(title)), content);
  const finishes = Object.entries(stats.finishes).map(([kind, count]) => [tOr(`cause.${kind}`, kind), count]);
  const rivals = stats.head_to_head.map(({ opponent, ahead, behind }) => [
    playerLink(opponent),
    `${ahead} – ${behind}`,
  ]);
  /** @type {(() => Content) | null} */
  let ties = null;
  const draw = () =>
    show(
      h(
        "article.paper",
        h("h1", h("bdi", playerName(player))),
        h(
          "p.soft",
          player.username && `@${visible(player.username)} · `,
          player.guest && !player.deleted && `${t("name.mark.guest")} · `,
          player.bot && `${t("player.bot")} · `,
          t("player.since", { day: day(player.created_at) }),
        ),
        ties && h(".ties", ties()),
        tabs("variant", [[undefined, t("player.all")], ...variantChoices()]),
        tabs("opponents", [
          [undefined, t("player.anyone")],
          ["people", t("player.people")],
          ["bots", t("player.bots")],
        ]),
        drawFigures(stats),
        section(
          "ladder.rating",
          player.bot && drawBotsNote(variant ?? ratings[0]?.variant),
          ratings.length ? h(".ratings", ratings.map(drawRating)) : h("p.soft", t("player.no_rating")),
        ),
        section("player.finishes", drawFacts(finishes)),
        rivals.length > 0 && section("player.rivals", drawFacts(rivals)),
        section(
          "player.games",
          drawGames(games.entries, { player: id }) || h("p.soft", t("player.no_games")),
          games.drawMore(draw),
        ),
      ),
    );
  if (!isOther(player)) return draw();
  showTies(
    player,
    (drawTies) => {
      ties = drawTies;
      draw();
    },
    signal,
  );
}

/** @param {string | undefined} variant */
function drawBotsNote(variant) {
  const href = address("#/leaderboard", { variant, bots: "true" });
  return h("p.soft", t("ladder.among_bots"), " ", h("a", { href }, t("player.bots_ladder")));
}

/** @param {Api["PlayerStats"]} stats */
function drawFigures({ matches, wins, rounds, rounds_won, shows }) {
  const figures = { matches, wins, win_rate: percent(wins, matches), rounds, rounds_won, shows };
  return h(
    "dl.figures",
    Object.entries(figures).map(([name, value]) => h("div", h("dt", t(`player.${name}`)), h("dd", value))),
  );
}

/** @param {Api["VariantRating"]} standing */
function drawRating(standing) {
  const { history } = standing;
  const [first] = history;
  const ratings = [first.rating - first.change, ...history.map(({ rating }) => rating)];
  return plot({
    title: `${variantName(standing.variant)}: ${ratingText(standing)}`,
    series: [{ points: ratings.map((rating, place) => [place, rating]) }],
    ticks: [
      [history.length * 0.1, day(first.at)],
      [history.length * 0.9, day(history[history.length - 1].at)],
    ],
  });
}
