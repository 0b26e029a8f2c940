// Each doubtful decision of a round, beside the strongest bot's.

import { button, h } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { language, percent, t } from "../lib/words.js";
import { meldsById, meldsOf } from "../table/melds.js";
import { describeMove, describeReason } from "../table/narrate.js";
import { nameOf } from "../table/seats.js";
import { drawSet } from "../table/tile.js";

/**
 * @typedef {import("./replay.js").Replay} Replay
 * @typedef {Api["ReviewedDecision"] & {step: number}} Fault `step` is the moment of choice, just before the move.
 */

/** @type {Record<string, string>} */
export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const FIGURES = ["distance", "unseen", "points", "pairs", "tiles", "count", "fine"];

/** A move that the clock made is nobody's fault. @param {Replay} replay @returns {Fault[]} */
export function faults(replay) {
  const { review, events } = replay.round;
  return (review?.decisions ?? [])
    .filter(({ verdict, seat, auto }) => verdict in MARKS && !auto && replay.sees(seat))
    .map((decision) => ({ ...decision, step: events.findIndex((event) => event.seq === decision.seq) - 1 }));
}

/** @param {Replay} replay */
export const faultNow = (replay) => faults(replay).find(({ step }) => step === replay.step);

/** @param {Dealt} view @param {Fault} fault */
export function adviceOn(view, { seat, verdict, move, best }) {
  const [played, better] = [move, best].map((each) => describeMove(view, each));
  return [
    `${nameOf(view, seat)} · ${t(`review.${verdict}`)}`,
    h("span.played", `: ${played}`),
    `. ${t("review.better", { move: better })}.`,
  ];
}

/** @param {Replay} replay @param {() => void} onvisit hears that a fault was chosen */
export function drawReview(replay, onvisit) {
  const { review, reviewing } = replay.round;
  if (!review) {
    const ask = trying(() => replay.review());
    const asking = button(".primary", t(reviewing ? "review.working" : "review.ask"), ask, { disabled: reviewing });
    return h("section.paper.review", h("h2", t("review.title")), h("p.soft", t("review.about")), asking);
  }
  const found = faults(replay).map((fault) => drawFault(replay, fault, onvisit));
  /** @param {Api["ReviewedSeat"]} reviewed */
  const accuracy = ({ seat, accuracy: share }) =>
    h("li", h(`b.series-${seat}`, percent(share ?? 0, share === null ? 0 : 100)), h("bdi", nameOf(replay.view, seat)));
  return h(
    "section.paper.review",
    h("h2", t("review.accuracy")),
    h("ul.accuracy", review.seats.filter(({ seat }) => replay.sees(seat)).map(accuracy)),
    found.length ? h("ol.faults", found) : h("p.soft", t("review.clean")),
  );
}

/** @param {Replay} replay @param {Fault} fault @param {() => void} onvisit */
function drawFault(replay, fault, onvisit) {
  const view = replay.round.views[fault.step];
  const current = fault.step === replay.step;
  const points = fault.cost.toLocaleString(language, { maximumFractionDigits: fault.cost < 1 ? 2 : 1 });
  const content = [
    h(`b.mark.${fault.verdict}`, { "aria-hidden": true }, MARKS[fault.verdict]),
    h("span.who", h("bdi", nameOf(view, fault.seat)), ` · ${t(`review.${fault.verdict}`)}`),
    h("span.cost", { title: t("review.cost") }, t("review.points", { points })),
    drawChoice(view, "played", fault.move, fault.figures),
    drawChoice(view, "better", fault.best, fault.best_figures),
    current && !hasFigures(fault.best_figures) && h("small.reason", describeReason(view, fault)),
  ];
  const visit = () => {
    replay.goTo(fault.step);
    onvisit();
  };
  return h("li", button(".fault", content, visit, { "aria-current": current }));
}

/** @param {Api["MoveFigures"]} [figures] */
const hasFigures = (figures = {}) => Object.keys(figures).length > 0;

/**
 * @param {Dealt} view
 * @param {"played" | "better"} which
 * @param {Move} move
 * @param {Api["MoveFigures"]} [figures]
 */
function drawChoice(view, which, move, figures = {}) {
  const told = FIGURES.filter((name) => name in figures).map((name) => t(`figure.${name}`, figures));
  const melds = "meld" in move ? meldsById(view, [move.meld]) : meldsOf(move);
  const sets = melds.map(({ tiles }) => drawSet(tiles, view));
  return h(
    `span.choice.${which}-move`,
    t(`review.${which}`, { move: describeMove(view, move) }),
    sets.length > 0 && h("span.sets", { "aria-hidden": true }, sets),
    told.length > 0 && h("small", told.join(" · ")),
  );
}
