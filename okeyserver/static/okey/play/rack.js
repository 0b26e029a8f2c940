// The player's own rack, and the places on the felt that answer to it.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { meldName } from "../table/melds.js";
import { leftOf } from "../table/seats.js";
import { drawTile, tileName } from "../table/tile.js";
import { drag } from "./drag.js";
import { ROW, SLOTS } from "./slots.js";

/**
 * @typedef {import("./hand.js").Hand} Hand
 * @typedef {import("../table/board.js").Spot} Spot
 */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: SLOTS - 1, ArrowRight: 1, ArrowUp: ROW, ArrowDown: ROW };
// The rack is one stop for the Tab key; the arrows move within it.
let focused = 0;

/** @param {Hand} hand */
export function drawRack(hand) {
  const { melds, owedSlot } = hand;
  const slots = hand.rack.map((_, slot) => {
    const meld = melds.find((each) => each.slots.includes(slot));
    return drawSlot(hand, slot, slot === owedSlot, meld);
  });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => steer(hand, event);
  return h(
    ".rack",
    { role: "group", "aria-label": t("rack"), onkeydown },
    h(".shelf", slots.slice(0, ROW)),
    h(".shelf", slots.slice(ROW)),
  );
}

/**
 * @param {Hand} hand
 * @param {number} slot
 * @param {boolean} owed
 * @param {import("./melds.js").RackMeld} [meld]
 */
function drawSlot(hand, slot, owed, meld) {
  const { view } = hand;
  const tile = hand.rack[slot];
  const marks = {
    finishing: hand.may("finish", { tile }),
    fits: hand.fits({ tile }).length > 0,
    twin: tile === view.round.indicator && hand.may("show"),
    owed,
  };
  const notes = Object.entries(marks).flatMap(([mark, applies]) => (applies ? t(`mark.${mark}`) : []));
  const onclick = () => {
    focused = slot;
    hand.tap(slot);
  };
  const leaving = hand.game.moving?.slot === slot;
  return button(".slot", tile && drawTile(tile, view, marks), onclick, {
    class: { lifted: hand.lifted === slot || leaving, melded: meld },
    "data-slot": slot,
    "data-points": meld?.slots.at(-1) === slot && (meld.points || "✓"),
    "aria-label": tile ? [tileName(tile, view), ...notes].join(", ") : t("rack.empty", { slot: slot + 1 }),
    "aria-pressed": tile && hand.slot === slot,
    tabindex: slot === focused ? 0 : -1,
    onpointerdown: carry(hand, slot, (target) => dropFromRack(hand, target)),
  });
}

/** @param {Hand} hand @param {KeyboardEvent} event */
function steer(hand, event) {
  const from = numberAt(event.target, "slot");
  if (!(event.key in ARROWS) || from === undefined) return;
  event.preventDefault();
  focused = (from + ARROWS[event.key]) % SLOTS;
  if (event.shiftKey) hand.swap(from, focused);
  else hand.game.onchange();
  /** @type {HTMLElement} */ (document.querySelector(`[data-slot="${focused}"]`)).focus();
}

/** @param {Hand} hand @param {number | string} what @param {(target: Element) => unknown} drop */
function carry(hand, what, drop) {
  /** @param {Element | null} target */
  const ondrop = (target) => {
    hand.lifted = null;
    if (target) drop(target);
    hand.game.onchange();
  };
  return (/** @type {PointerEvent} */ press) => drag(press, { onlift: () => hand.lift(what), ondrop });
}

/** The `data-slot`, `data-stack` or `data-meld` around `target`. @param {EventTarget | null} target @param {string} name */
export function numberAt(target, name) {
  const found = target instanceof Element && target.closest(`[data-${name}]`);
  return found ? Number(found.getAttribute(`data-${name}`)) : undefined;
}

/** @param {Hand} hand @param {Element} target */
function dropFromRack(hand, target) {
  const { you, round } = hand.view;
  const [slot, stack, meld] = ["slot", "stack", "meld"].map((name) => numberAt(target, name));
  if (!hand.tile) return;
  if (slot !== undefined) hand.place(slot);
  else if (meld !== undefined) hand.layOn(meld);
  else if (stack === you.seat) hand.discard();
  else if (stack === leftOf(you.seat) && hand.tile === round.must_use) hand.giveBack();
  else if (target.closest(".middle") && hand.may("finish")) hand.finish();
}

/**
 * The parts that `drawBoard` takes from a seated player.
 * @param {Hand} hand
 * @returns {Required<Pick<import("../table/board.js").Parts, "pile" | "stack" | "meld">> & {finish?: Spot}}
 */
export function feltParts(hand) {
  const { view } = hand;
  const hinted = hand.hint?.move;
  const left = leftOf(view.you.seat);
  /** @param {"pile" | "discard"} name @param {string} label @returns {Spot} */
  const source = (name, label) => ({
    label,
    class: {
      ready: hand.may("draw", { source: name }),
      lifted: hand.lifted === name,
      hinted: hinted?.type === "draw" && hinted.source === name,
    },
    onclick: () => hand.draw(name),
    onpointerdown:
      hand.may("draw", { source: name }) &&
      carry(hand, name, (target) => target.closest(".rack") && hand.draw(name, numberAt(target, "slot"))),
  });
  const top = view.seats[left].discards?.at(-1);
  const stacks = {
    [left]: top ? source("discard", t("move.draw.take", { tile: tileName(top, view) })) : undefined,
    [view.you.seat]: { label: t("stack.mine"), class: { ready: hand.may("discard") }, onclick: () => hand.discard() },
  };
  // A tap there with no tile chosen could be meant for the pile, so it must not end the round.
  const finishHere = () => (hand.tile ? hand.finish() : hand.refuse(t("prompt.select")));
  return {
    pile: source("pile", `${t("move.draw.pile")} (${view.round.pile})`),
    finish: hand.may("finish") ? { label: t("finish.here"), onclick: finishHere } : undefined,
    stack: (seat) => stacks[seat],
    meld: (meld) => ({
      label: t("lay.on", { tiles: meldName(meld, view) }),
      class: {
        ready: hand.fits({ tile: hand.tile, meld: meld.id }).length > 0,
        hinted: hinted && "meld" in hinted && hinted.meld === meld.id,
      },
      onclick: () => hand.layOn(meld.id),
    }),
  };
}
