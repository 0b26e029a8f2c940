// The scores over the match, and how near each seat was to a win over the round.

import { h } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { plot } from "../lib/plot.js";
import { t } from "../lib/words.js";
import { isYuzbir, nameOf, SEATS, sideName, sidesOf } from "../table/seats.js";

/** @typedef {import("./replay.js").Replay} Replay */

/** @param {Replay} replay */
export const drawPlots = (replay) => h("section.paper.plots", distancePlot(replay), scorePlot(replay));

/** @param {Replay} replay */
function scorePlot(replay) {
  const { game, rounds } = replay;
  const start = Number(game.rules.start_score ?? 0);
  const every = Math.ceil(rounds.length / 12);
  return plot({
    title: t("plot.scores"),
    series: sidesOf(game).map((side) => ({
      name: sideName(game, side),
      style: side[0],
      points: [[0, start], ...rounds.map(({ number, scores }) => [number, scores[side[0]]])],
    })),
    ticks: rounds.filter(({ number }) => number % every === 0).map(({ number }) => [number, number]),
    cursor: replay.round.number - 1 + replay.step / replay.last,
    onpick: trying((/** @type {number} */ x) => replay.openRound(Math.max(1, Math.ceil(x)))),
  });
}

/** @param {Replay} replay */
function distancePlot(replay) {
  const { game, round } = replay;
  const series = SEATS.filter((seat) => replay.sees(seat)).map((seat) => {
    const points = round.hands.filter((row) => row.seat === seat).map((row) => [row.seq, row.distance]);
    return {
      name: nameOf(game, seat),
      style: seat,
      points: [...points, [round.events[replay.last].seq, points[points.length - 1][1]]],
    };
  });
  return plot({
    title: t(isYuzbir(game) ? "plot.distance_101" : "plot.distance"),
    series,
    steps: true,
    cursor: replay.event.seq,
    onpick: (/** @type {number} */ seq) => replay.goToSeq(Math.round(seq)),
  });
}
