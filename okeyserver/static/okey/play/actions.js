// The buttons by the rack, each with its key. A game always has the same buttons in the same places, so that none
// moves under a finger: one that cannot be used now is only dimmed.

import { button, h, isTyping } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { meldsOf, WHOLE_HAND } from "../table/melds.js";
import { isYuzbir } from "../table/seats.js";
import { pointsOf } from "./melds.js";
import { numberAt } from "./rack.js";
import { laidOut } from "./slots.js";

/**
 * @typedef {import("./hand.js").Hand} Hand
 * @typedef {{key: string, label: string, run: () => unknown, off?: boolean, style?: string}} Action
 */

/** @param {Hand} hand @returns {Action[]} */
function tools(hand) {
  const hint = { key: "h", label: t("action.hint"), run: hand.askHint, off: !hand.game.legalMoves.length };
  return [
    { key: "r", label: t("action.sort_runs"), run: () => hand.sort("runs") },
    { key: "p", label: t("action.sort_pairs"), run: () => hand.sort("pairs") },
    ...(hand.view.hints ? [hint] : []),
    ...(isYuzbir(hand.view) ? [lineUp(hand)] : []),
  ];
}

/** @param {Hand} hand @returns {Action[]} */
function moves(hand) {
  const { tile } = hand;
  const discard = { key: "x", label: t("action.discard"), style: ".primary", run: hand.discard };
  const last = hand.may("return")
    ? { key: "b", label: t("action.return"), run: hand.giveBack }
    : { ...discard, off: !hand.may("discard", { tile }) };
  if (isYuzbir(hand.view)) return [lay(hand, "sets"), lay(hand, "pairs"), last];
  const off = !hand.may("finish", tile ? { tile } : {});
  return [last, { key: "f", label: t("action.finish"), style: ".win", run: () => hand.finish(), off }];
}

/** @param {Hand} hand @returns {Action} */
function lineUp(hand) {
  const [move] = hand.hint?.move.type === "meld" ? [hand.hint.move] : hand.legal("meld");
  const best = (move ? meldsOf(move) : []).map((meld) => meld.tiles);
  const onRack = hand.melds.map((meld) => String(meld.tiles.toSorted()));
  const off = best.every((tiles) => onRack.includes(String(tiles.toSorted())));
  const run = () => hand.arrange(laidOut(best, hand.view.you.hand));
  return { key: "a", label: t("action.arrange"), style: off ? "" : ".gold", run, off };
}

/** It glows when the server will take it. @param {Hand} hand @param {"sets" | "pairs"} kind @returns {Action} */
function lay(hand, kind) {
  const { round, you, seats } = hand.view;
  const { opened } = seats[you.seat];
  // Once open, selecting a tile lays its meld alone.
  const chosen = opened && hand.melds.find((meld) => meld.slots.some((slot) => slot === hand.slot));
  const melds = (chosen ? [chosen] : hand.melds).filter((meld) => (meld.kind === "pair") === (kind === "pairs"));
  const tiles = melds.flatMap((meld) => meld.tiles);
  const have = kind === "pairs" ? melds.length : pointsOf(melds);
  const needed = round.opening_needed?.[kind === "pairs" ? "pairs" : "points"] ?? 0;
  const wholeHand = kind === "sets" && tiles.length === WHOLE_HAND && have < needed;
  const allowed = kind === "sets" ? opened !== "pairs" : !opened || seats.some((seat) => seat.opened === "pairs");
  const off = !allowed || !melds.length || !(hand.may("discard") || hand.may("return"));
  const enough = opened || wholeHand || have >= needed;
  const takes = enough && tiles.length < you.hand.length && (!round.must_use || tiles.includes(round.must_use));
  const label = opened ? `action.lay_${kind}` : `action.open_${wholeHand ? "all" : kind}`;
  return {
    key: kind === "sets" ? "m" : "n",
    label: t(label, { have, needed, tiles: tiles.length }),
    style: takes ? ".win" : "",
    off,
    run: () => hand.lay(melds),
  };
}

/** @param {Hand} hand @returns {Action} */
export const showAction = (hand) => ({
  key: "s",
  label: t("action.show"),
  style: ".gold",
  run: () => hand.play({ type: "show" }),
  off: !hand.may("show"),
});

/** @param {Action} action */
export function drawAction({ key, label, run, off, style = "" }) {
  const attributes = { disabled: off, "data-key": key, "aria-keyshortcuts": key, title: key.toUpperCase() };
  return button(style, label, () => run(), attributes);
}

/** @param {Hand} hand */
export function drawActions(hand) {
  return h(".actions", h(".tools", tools(hand).map(drawAction)), h(".moves", moves(hand).map(drawAction)));
}

/** @param {Hand} hand @param {KeyboardEvent} event */
export function pressKey(hand, event) {
  if (isTyping(event) || event.repeat) return;
  const key = event.key.toLowerCase();
  // The tile under the focus is as good as selected.
  if (key === "x" && !hand.tile) hand.select(numberAt(event.target, "slot") ?? null);
  /** @type {Omit<Action, "label">[]} */
  const actions = [
    ...tools(hand),
    ...moves(hand),
    showAction(hand),
    { key: "d", run: () => hand.draw("pile") },
    { key: "t", run: () => hand.draw("discard") },
    { key: "escape", run: () => hand.select(null) },
  ];
  actions.find((action) => action.key === key && !action.off)?.run();
}
