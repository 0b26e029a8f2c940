// @ts-nocheck
// The replay viewer, /replay/{id}.

import { button, h, patch } from "../lib/dom.js";
import { openDialog, shareLink, trying } from "../lib/notices.js";
import { recordOpener, saveRecord } from "../lib/records.js";
import { codeInAddress, drawBar, drawDeadEnd, gameId, page } from "../lib/shell.js";
import { t, variantName } from "../lib/words.js";
import { drawBoard, drawHand } from "../table/board.js";
import { showFlight } from "../table/flight.js";
import { drawRoundResult, matchHeadline, roundHeadline } from "../table/result.js";
import { leftOf, nameOf, SEATS } from "../table/seats.js";
import { drawControls, pressKey } from "./controls.js";
import { drawPlots } from "./plots.js";
import { Replay } from "./replay.js";
import { betterMove, drawReview, faultNow } from "./review.js";

const replay = new Replay(gameId(), codeInAddress());

function draw() {
  const { game } = replay;
  drawBar(h("span.about", `${t("replay")} · ${variantName(game.variant)}`));
  patch(page, h(".viewer", drawTable(), h("aside", drawPlots(replay), drawReview(replay), drawTools())));
}

function drawTable() {
  const view = { ...replay.view, round: { ...replay.view.round } };
  if (replay.seat !== null) view.round.pile_tiles = null;
  const bottom = replay.seat ?? replay.game.you?.seat ?? 0;
  const fault = faultNow(replay);
  const rows = SEATS.map(
    (seat) => replay.sees(seat) && replay.round.hands.findLast((row) => row.seat === seat && row.seq <= view.seq),
  );
  const hands = rows.map((row, seat) => row && { ...row.arrangement, marks: marksFor(seat, fault) });
  const better = (source) => ({ class: { better: fault?.best.source === source } });
  const parts = {
    bottom,
    hands,
    cover: drawCover(view),
    pile: better("pile"),
    stack: (seat) => (fault && seat === leftOf(fault.seat) ? better("discard") : {}),
    note: (seat) => fault?.seat === seat && h("span.tag.warning", t(`review.${fault.verdict}`)),
  };
  const advice = fault && `${nameOf(view, fault.seat)} · ${betterMove(view, fault)}`;
  return h(".table", drawBoard(view, parts), drawHand(view, bottom, hands[bottom]), drawControls(replay, advice));
}

function marksFor(seat, fault) {
  if (fault?.seat === seat) return { worse: fault.move.tile, better: fault.best.tile };
  const { type, tile, seat: mover } = replay.event;
  return type === "tile_drawn" && mover === seat ? { fresh: tile } : {};
}

function drawCover(view) {
  const { event, game, round } = replay;
  if (event.type !== "round_ended") return null;
  const final = game.ranks && !replay.hasRound(1);
  const shown = final ? { ...view, ranks: game.ranks, winners: game.winners } : view;
  return h(
    "section.paper.result",
    { class: { final } },
    final
      ? [h("h2", matchHeadline(shown)), h("p.soft", roundHeadline(view, event))]
      : h("h2", roundHeadline(view, event)),
    drawRoundResult(
      shown,
      event,
      round.events.find(({ type }) => type === "hand_finished"),
    ),
  );
}

function drawTools() {
  const { game } = replay;
  const share = () =>
    openDialog(t("replay.share"), h("p", t("replay.share_how")), shareLink(t("replay.share"), replay.address));
  return h(
    ".row.tools",
    button("", t("replay.share"), share),
    game.ranks &&
      button(
        "",
        t("replay.export"),
        trying(() => saveRecord(game.id, replay.code)),
      ),
    recordOpener(),
  );
}

drawBar();
await trying(
  async () => {
    replay.onchange = draw;
    replay.onstep = () => showFlight(replay.view, replay.seen(replay.event));
    await replay.open(new URLSearchParams(location.search));
    if (!replay.round) return drawDeadEnd(t("replay.nothing_yet"));
    addEventListener("keydown", (event) => pressKey(replay, event));
  },
  (problem) => drawDeadEnd(problem.message),
)();
