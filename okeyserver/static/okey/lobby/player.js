// @ts-nocheck
// A player's page: statistics, ratings over time, and recent games.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plot } from "../lib/plot.js";
import { day, percent, t, variantName } from "../lib/words.js";
import { drawGames } from "./games.js";
import { playerLink, ratingText } from "./leaderboard.js";
import { drawTabs, variantChoices } from "./variants.js";

const RECENT_GAMES = 8;

export async function drawPlayer({ show, id, query: { variant, opponents } }) {
  const path = `/players/${encodeURIComponent(id)}`;
  const player = await get(path);
  const [stats, ratings, games] = await Promise.all([
    get(`${path}/stats`, { variant, opponents }),
    get(`${path}/ratings`, { variant }),
    get("/games", { player: id, variant, status: "finished", limit: RECENT_GAMES }),
  ]);
  const tabs = (name, choices) => drawTabs(`#/player/${id}`, { variant, opponents }, name, choices);
  const section = (title, content) => h("section", h("h2", t(title)), content);
  const rivals = stats.head_to_head.map(({ opponent, ahead, behind }) => [
    playerLink(opponent),
    `${ahead} – ${behind}`,
  ]);
  show(
    h(
      "article.paper",
      h("h1", h("bdi", player.name)),
      h(
        "p.soft",
        player.username && `@${player.username} · `,
        player.bot && `${t("player.bot")} · `,
        t("player.since", { day: day(player.created_at) }),
      ),
      tabs("variant", [[undefined, t("player.all")], ...variantChoices()]),
      tabs("opponents", [
        [undefined, t("player.anyone")],
        ["people", t("player.people")],
        ["bots", t("player.bots")],
      ]),
      drawFigures(stats),
      section(
        "ladder.rating",
        ratings.results.length ? h(".ratings", ratings.results.map(drawRating)) : h("p.soft", t("player.no_rating")),
      ),
      section(
        "player.finishes",
        drawFacts(Object.entries(stats.finishes).map(([kind, count]) => [t(`cause.${kind}`), count])),
      ),
      rivals.length > 0 && section("player.rivals", drawFacts(rivals)),
      section("player.games", drawGames(games.results, { none: t("player.no_games") })),
    ),
  );
}

const drawFacts = (facts) =>
  h(
    "dl.facts",
    facts.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );

function drawFigures({ matches, wins, rounds, rounds_won, shows }) {
  const figures = { matches, wins, win_rate: percent(wins, matches), rounds, rounds_won, shows };
  return h(
    "dl.figures",
    Object.entries(figures).map(([name, value]) => h("div", h("dt", t(`player.${name}`)), h("dd", value))),
  );
}

function drawRating(standing) {
  const [first] = standing.history;
  const ratings = [first.rating - first.change, ...standing.history.map(({ rating }) => rating)];
  const games = ratings.length - 1;
  return plot({
    title: `${variantName(standing.variant)}: ${ratingText(standing)}`,
    series: [{ points: ratings.map((rating, place) => [place, rating]) }],
    ticks: [
      [games * 0.1, day(first.at)],
      [games * 0.9, day(standing.history.at(-1).at)],
    ],
  });
}
