// @ts-nocheck
// The buttons under the rack, each with its key, and the line that says what to do next.

import { button, h, isTyping } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { describeMove, describeReason } from "../table/narrate.js";
import { isYuzbir, nameOf } from "../table/seats.js";
import { tileName } from "../table/tile.js";
import { meldsOn } from "./melds.js";
import { laidOut } from "./slots.js";

function tools(hand) {
  const { view, legalMoves } = hand.game;
  return [
    { key: "r", label: t("action.sort_runs"), run: () => hand.sort("runs") },
    { key: "p", label: t("action.sort_pairs"), run: () => hand.sort("pairs") },
    view.hints && { key: "h", label: t("action.hint"), run: hand.askHint, off: !legalMoves.length },
  ];
}

function moves(hand) {
  const yuzbir = isYuzbir(hand.game.view);
  const finishes = hand.may("finish", hand.tile ? { tile: hand.tile } : {});
  return [
    hand.may("show") && { key: "s", label: t("action.show"), style: ".gold", run: () => hand.play({ type: "show" }) },
    hand.may("return") && { key: "b", label: t("action.return"), run: () => hand.play({ type: "return" }) },
    ...(yuzbir ? meldActions(hand) : []),
    {
      key: "x",
      label: t("action.discard"),
      style: ".primary",
      run: hand.discard,
      off: !hand.may("discard", { tile: hand.tile }),
    },
    !yuzbir && { key: "f", label: t("action.finish"), style: ".win", run: () => hand.finish(), off: !finishes },
  ];
}

function meldActions(hand) {
  const { game } = hand;
  const { round, you, seats } = game.view;
  const { opened } = seats[you.seat];
  const onRack = meldsOn(game.rack, round.okey);
  // Once open, selecting a tile lays its meld alone.
  const chosen = opened && onRack.find((meld) => meld.slots.includes(hand.slot));
  const [pairs, sets] = [true, false].map((wanted) =>
    (chosen ? [chosen] : onRack).filter((meld) => (meld.kind === "pair") === wanted),
  );
  const points = sets.reduce((total, meld) => total + meld.points, 0);
  const needed = round.opening_needed;

  const lay = (key, name, melds, figures, enough) => ({
    key,
    label: t(`action.${opened ? "lay" : "open"}_${name}`, figures),
    style: melds.length && (opened || enough) ? ".win" : "",
    off: !melds.length || round.turn !== you.seat || round.phase !== "discard" || Boolean(game.moving),
    run: () => hand.play({ type: "meld", melds: melds.map(({ kind, tiles }) => ({ kind, tiles })) }),
  });
  const [best] = hand.hint?.move.type === "meld" ? [hand.hint.move] : hand.legal("meld");
  const isLaidOut = best?.melds.every(({ tiles }) =>
    onRack.some((meld) => String(meld.tiles.toSorted()) === String(tiles.toSorted())),
  );
  return [
    best &&
      !isLaidOut && {
        key: "a",
        label: t("action.arrange"),
        style: ".gold",
        run: () =>
          game.arrange(
            laidOut(
              best.melds.map((meld) => meld.tiles),
              you.hand,
            ),
          ),
      },
    opened !== "pairs" && lay("m", "sets", sets, { points, needed: needed.points }, points >= needed.points),
    (!opened || seats.some((seat) => seat.opened === "pairs")) &&
      lay("n", "pairs", pairs, { pairs: pairs.length, needed: needed.pairs }, pairs.length >= needed.pairs),
  ];
}

export function drawActions(hand) {
  const draw = ({ key, label, run, off, style = "" }) =>
    button(style, label, () => run(), {
      disabled: off,
      "data-key": key,
      "aria-keyshortcuts": key,
      title: key.toUpperCase(),
    });
  return h(
    ".actions",
    h(".row.tools", tools(hand).filter(Boolean).map(draw)),
    h(".row.moves", moves(hand).filter(Boolean).map(draw)),
  );
}

export function pressKey(hand, event) {
  if (isTyping(event) || event.repeat) return;
  const key = event.key.toLowerCase();
  // The tile under the focus is as good as selected.
  const under = event.target.dataset.slot;
  if (key === "x" && !hand.tile && under) hand.select(Number(under));
  const others = [
    { key: "d", run: () => hand.draw("pile") },
    { key: "t", run: () => hand.draw("discard") },
    { key: "escape", run: () => hand.select(null) },
  ];
  [...tools(hand), ...moves(hand), ...others].find((action) => action?.key === key && !action.off)?.run();
}

export function prompt(hand) {
  const { view, over } = hand.game;
  const { turn, phase, must_use: owed } = view.round;
  if (over || turn === null) return t(over ? "prompt.over" : "prompt.break");
  if (turn !== view.you?.seat) return t("prompt.waiting", { name: nameOf(view, turn) });
  if (hand.hint) return hintText(view, hand.hint);
  if (phase === "draw") return t(hand.may("draw", { source: "discard" }) ? "prompt.draw" : "prompt.draw_pile");
  if (owed) return t("prompt.must_use", { tile: tileName(owed, view) });
  if (hand.may("finish")) return t("prompt.finish");
  return t(isYuzbir(view) ? "prompt.meld" : "prompt.discard");
}

function hintText(view, hint) {
  return `${t("action.hint")}: ${describeMove(view, hint.move)}. ${describeReason(view, hint)}`;
}
