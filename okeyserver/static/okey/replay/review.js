// @ts-nocheck
// Each doubtful decision of a round, beside the strongest bot's.

import { button, h } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { language, percent, t } from "../lib/words.js";
import { describeMove, describeReason } from "../table/narrate.js";
import { nameOf } from "../table/seats.js";

export const MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** `step` is the moment of choice, just before the move. */
export function faults(replay) {
  const { review, events } = replay.round;
  return (review?.decisions ?? [])
    .filter(({ verdict, seat }) => verdict in MARKS && replay.sees(seat))
    .map((decision) => ({ ...decision, step: events.findIndex((event) => event.seq === decision.seq) - 1 }));
}

export const faultNow = (replay) => faults(replay).find(({ step }) => step === replay.step);

export function drawReview(replay) {
  const { review, reviewing } = replay.round;
  const ask = button(
    ".primary",
    t(reviewing ? "review.working" : "review.ask"),
    trying(() => replay.review()),
    { disabled: reviewing },
  );
  const found = faults(replay);
  const accuracy = ({ seat, accuracy: share }) =>
    h("li", h(`b.series-${seat}`, percent(share, share === null ? 0 : 100)), h("bdi", nameOf(replay.view, seat)));
  return h(
    "section.paper.review",
    h("h3", t(review ? "review.accuracy" : "review.title")),
    !review && [h("p.soft", t("review.about")), ask],
    review && h("ul.accuracy", review.seats.filter(({ seat }) => replay.sees(seat)).map(accuracy)),
    review &&
      (found.length
        ? h(
            "ol.faults",
            found.map((fault) => drawFault(replay, fault)),
          )
        : h("p.soft", t("review.clean"))),
  );
}

function drawFault(replay, fault) {
  const { view } = replay;
  const current = fault.step === replay.step;
  const content = [
    h(`b.mark.${fault.verdict}`, { title: t(`review.${fault.verdict}`) }, MARKS[fault.verdict]),
    h(
      "span",
      h("bdi", nameOf(view, fault.seat)),
      `: ${describeMove(view, fault.move)}`,
      h("small", betterMove(view, fault), current && ` ${describeReason(view, fault)}`),
    ),
    h(
      "span.cost",
      { title: t("review.cost") },
      `−${fault.cost.toLocaleString(language, { maximumFractionDigits: fault.cost < 1 ? 2 : 1 })}`,
    ),
  ];
  const visit = () => {
    replay.goTo(fault.step);
    // On a phone the list is under the table.
    scrollTo({ top: 0 });
  };
  return h("li", button(".fault", content, visit, { "aria-current": current }));
}

export const betterMove = (view, fault) =>
  t("review.better", { verdict: t(`review.${fault.verdict}`), move: describeMove(view, fault.best) });
