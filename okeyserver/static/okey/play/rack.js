// @ts-nocheck
// The player's own rack, and the places on the felt that answer to it.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { isYuzbir, leftOf } from "../table/seats.js";
import { drawTile, tileName } from "../table/tile.js";
import { drag } from "./drag.js";
import { meldsOn } from "./melds.js";
import { ROW, SLOTS } from "./slots.js";

const ARROWS = { ArrowLeft: SLOTS - 1, ArrowRight: 1, ArrowUp: ROW, ArrowDown: ROW };
// The rack is one stop for the Tab key; the arrows move within it.
let focused = 0;

export function drawRack(hand) {
  const { rack, view } = hand.game;
  const melds = isYuzbir(view) ? meldsOn(rack, view.round.okey) : [];
  const slots = rack.map((tile, slot) =>
    drawSlot(
      hand,
      tile,
      slot,
      melds.find((meld) => meld.slots.includes(slot)),
    ),
  );
  return h(
    ".rack",
    { role: "group", "aria-label": t("rack"), onkeydown: (event) => steer(hand, event) },
    h(".shelf", slots.slice(0, ROW)),
    h(".shelf", slots.slice(ROW)),
  );
}

function drawSlot(hand, tile, slot, meld) {
  const { view } = hand.game;
  const marks = {
    finishing: hand.may("finish", { tile }),
    fits: hand.fits({ tile }).length > 0,
    owed: view.round.must_use === tile && view.round.turn === view.you.seat,
  };
  const notes = Object.keys(marks)
    .filter((mark) => marks[mark])
    .map((mark) => t(`mark.${mark}`));
  const onclick = () => {
    focused = slot;
    hand.tap(slot);
  };
  return button(".slot", tile && drawTile(tile, view, marks), onclick, {
    class: { lifted: hand.lifted === slot || hand.game.moving?.slot === slot, melded: meld },
    "data-slot": slot,
    "data-points": meld?.slots.at(-1) === slot && (meld.points || "✓"),
    "aria-label": tile ? [tileName(tile, view), ...notes].join(", ") : t("rack.empty", { slot: slot + 1 }),
    "aria-pressed": tile && hand.slot === slot,
    tabindex: slot === focused ? 0 : -1,
    onpointerdown: carry(hand, slot, (target) => dropFromRack(hand, target)),
  });
}

function steer(hand, event) {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const from = Number(event.target.dataset.slot);
  focused = (from + ARROWS[event.key]) % SLOTS;
  if (event.shiftKey) hand.swap(from, focused);
  else hand.game.onchange();
  document.querySelector(`[data-slot="${focused}"]`).focus();
}

function carry(hand, what, drop) {
  const ondrop = (target) => {
    hand.lifted = null;
    if (target) drop(target);
    hand.game.onchange();
  };
  return (press) => drag(press, { onlift: () => hand.lift(what), ondrop });
}

function numberAt(target, name) {
  const found = target.closest(`[data-${name}]`);
  return found ? Number(found.dataset[name]) : undefined;
}

function dropFromRack(hand, target) {
  const { view } = hand.game;
  const [slot, stack, meld] = ["slot", "stack", "meld"].map((name) => numberAt(target, name));
  if (!hand.tile) return;
  if (slot !== undefined) hand.place(slot);
  else if (meld !== undefined) hand.layOn(meld);
  else if (stack === view.you.seat) hand.discard();
  else if (stack === leftOf(view.you.seat) && hand.may("return")) hand.play({ type: "return" });
  else if (target.closest(".middle") && hand.may("finish")) hand.finish();
}

/** The parts that `drawBoard` takes from a seated player. */
export function feltParts(hand) {
  const { view } = hand.game;
  const hinted = hand.hint?.move ?? {};
  const source = (name, label) => ({
    label,
    class: { ready: hand.may("draw", { source: name }), lifted: hand.lifted === name, hinted: hinted.source === name },
    onclick: () => hand.draw(name),
    onpointerdown:
      hand.may("draw", { source: name }) &&
      carry(hand, name, (target) => target.closest(".rack") && hand.draw(name, numberAt(target, "slot"))),
  });
  const top = view.seats[leftOf(view.you.seat)].discards.at(-1);
  const stacks = {
    [leftOf(view.you.seat)]: top && source("discard", t("move.draw.take", { tile: tileName(top, view) })),
    [view.you.seat]: { label: t("stack.mine"), class: { ready: hand.may("discard") }, onclick: hand.discard },
  };
  return {
    pile: source("pile", t("move.draw.pile")),
    stack: (seat) => stacks[seat],
    meld: ({ id, tiles }) => ({
      label: t("lay.on", { tiles: tiles.map((tile) => tileName(tile, view)).join(", ") }),
      class: { ready: hand.fits({ tile: hand.tile, meld: id }).length > 0, hinted: hinted.meld === id },
      onclick: () => hand.layOn(id),
    }),
  };
}
