// What the table asks before a move that is more often a slip than a plan.

import { button, h } from "../lib/dom.js";
import { openDialog } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { freesOkey, meldNames, meldsById } from "../table/melds.js";
import { drawSet, drawTile, tileName } from "../table/tile.js";

/**
 * Each choice is a label and the move to make, if any. `melds` are lit on the felt meanwhile.
 * @typedef {{title: string, content?: Content, choices: [string, Move | null][], melds?: number[]}} Question
 */

/** @param {Question} question @param {(move: Move | null) => void} onanswer */
export function openQuestion({ title, content, choices }, onanswer) {
  const buttons = choices.map(([label, move], place) =>
    button(place ? "" : ".primary", label, () => {
      onanswer(move);
      dialog.close();
    }),
  );
  const dialog = openDialog(title, content, h(".row", buttons));
  dialog.classList.add("question");
  dialog.addEventListener("close", () => onanswer(null));
  return dialog;
}

/** @param {Seated} view @param {MoveOf<"discard">} move @returns {Question} */
export function finishOrThrow(view, move) {
  return {
    title: t("confirm.finishes"),
    content: h("p", t("confirm.finishes_why", { tile: tileName(move.tile, view) })),
    choices: [
      [t("action.finish"), { ...move, type: "finish" }],
      [t("confirm.throw"), move],
    ],
  };
}

/** @param {Seated} view @param {Move} move @param {Api["Verdict"]} verdict @returns {Question} */
export function payTheFine(view, move, { fine, why, melds: ids, fines: [{ tile }] }) {
  const melds = why === "okey" ? [] : meldsById(view, ids);
  const unopened = why === "playable" && !view.seats[view.you.seat].opened;
  const frees = why === "playable" && melds.every((meld) => freesOkey(meld, tile, view.round.okey));
  const reasons = [
    t(`confirm.why.${why}`, { tile: tileName(tile, view), melds: meldNames(melds, view), fine }),
    frees && t("confirm.frees"),
    unopened && t("confirm.unopened"),
  ];
  return {
    title: t(why === "returned" ? "confirm.return_fined" : "confirm.fined"),
    content: [melds.length > 0 && drawFit(view, tile, melds), h("p", reasons.filter(Boolean).join(" "))],
    melds: melds.map(({ id }) => id),
    choices: [
      [t("confirm.keep"), null],
      [t(why === "returned" ? "confirm.return" : "confirm.throw"), move],
    ],
  };
}

/** @param {Seated} view @param {(MoveOf<"lay_off"> | MoveOf<"swap">)[]} ways @returns {Question} */
export function whichWay(view, ways) {
  const [{ meld, tile }] = ways;
  const melds = meldsById(view, [meld]);
  return {
    title: t("lay.where"),
    content: drawFit(view, tile, melds),
    melds: [meld],
    choices: ways.map((way) => [t(way.type === "swap" ? "lay.swap" : `lay.${way.end ?? "add"}`), way]),
  };
}

/** A dialog may hide the felt, so it shows the melds itself. @param {Seated} view @param {Tile} tile @param {Meld[]} melds */
function drawFit(view, tile, melds) {
  const sets = melds.map(({ tiles }) => h(".meld.lit", drawSet(tiles, view)));
  return h(
    ".fitting",
    { title: meldNames(melds, view) },
    drawTile(tile, view),
    h("b", { "aria-hidden": true }, "→"),
    sets,
  );
}
