// @ts-nocheck
// What the player does with their tiles, whether by pointer, by button or by key.

import { get, post } from "../lib/api.js";
import { choose, toast, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { fly } from "../table/flight.js";
import { isYuzbir, leftOf } from "../table/seats.js";
import { isWild, tileName } from "../table/tile.js";
import { moved, swapped, withRoomAt } from "./slots.js";

export class Hand {
  /** The slot of the tile that is being dragged, or "pile" or "discard". */
  lifted = null;
  #selected = {};
  #hint = {};

  constructor(game) {
    this.game = game;
  }

  /** The selected slot, for as long as its tile stays there. */
  get slot() {
    const { slot, tile, round } = this.#selected;
    return tile && this.game.rack[slot] === tile && round === this.game.view.round.number ? slot : null;
  }

  get tile() {
    return this.game.rack[this.slot] ?? null;
  }

  get hint() {
    return this.#hint.seq === this.game.view.seq ? this.#hint : null;
  }

  legal(type, fields = {}) {
    const matches = (move) => move.type === type && Object.keys(fields).every((name) => move[name] === fields[name]);
    return this.game.legalMoves.filter(matches);
  }

  may(type, fields) {
    return this.legal(type, fields).length > 0;
  }

  select(slot) {
    this.#selected = { slot, tile: this.game.rack[slot], round: this.game.view.round.number };
    this.game.onchange();
  }

  lift(what) {
    this.lifted = what;
    this.select(what);
  }

  tap(slot) {
    if (!this.game.rack[slot] && this.tile) this.place(slot);
    else this.select(slot === this.slot ? null : slot);
  }

  place(slot) {
    const rack = moved(this.game.rack, this.slot, slot);
    this.#selected = {};
    this.game.arrange(rack);
  }

  swap(from, to) {
    this.#selected = {};
    this.game.arrange(swapped(this.game.rack, from, to));
  }

  play = trying((move) => this.game.play(move));

  sort = trying((by) => this.game.sort(by));

  /** `slot` is where the tile was dragged to. Without one, it is shown flying to wherever it lands. */
  async draw(source, slot) {
    const { game } = this;
    const roomy = game.rack[slot] && this.may("draw", { source }) ? withRoomAt(game.rack, slot) : null;
    if (roomy) game.arrange(roomy);
    const before = game.rack;
    this.#selected = {};
    await this.play({ type: "draw", source, slot: before[slot] === null ? slot : undefined });
    const landed = game.rack.findIndex((tile, place) => tile && !before[place]);
    const origin = source === "pile" ? ".pile" : `[data-stack="${leftOf(game.view.you.seat)}"]`;
    if (slot === undefined) fly(game.view, origin, `[data-slot="${landed}"]`, game.rack[landed]);
  }

  discard = trying(async () => {
    const { tile, slot } = this;
    if (!tile) return toast(t("prompt.select"));
    const move = { type: "discard", tile, slot };
    const type = await this.#confirmed(move);
    if (type) await this.play({ ...move, type });
  });

  /** A throw that wastes a win, or that is fined, is more often a slip than a plan. */
  async #confirmed(move) {
    const { view, path } = this.game;
    const tile = tileName(move.tile, view);
    if (this.may("finish", { tile: move.tile })) {
      return choose(t("confirm.finishes"), t("confirm.finishes_why", { tile }), [
        [t("action.finish"), "finish"],
        [t("confirm.throw"), "discard"],
      ]);
    }
    const { fine } = isYuzbir(view) && this.may("discard") ? await post(`${path}/moves`, move, { dry_run: true }) : {};
    if (!fine) return "discard";
    return choose(t("confirm.fined"), t("confirm.fined_why", { tile, fine }), [
      [t("confirm.keep"), null],
      [t("confirm.throw"), "discard"],
    ]);
  }

  /** With the selected tile; with none selected, with the one that scores most. */
  finish() {
    const finishes = this.legal("finish").map((move) => move.tile);
    const tile = this.tile ?? finishes.find((each) => isWild(each, this.game.view)) ?? finishes[0];
    if (tile) this.play({ type: "finish", tile, slot: this.slot ?? undefined });
  }

  /** The ways in which `fields` (a tile, a meld or both) can be laid off or swapped. */
  fits(fields) {
    return [...this.legal("lay_off", fields), ...this.legal("swap", fields)];
  }

  async layOn(meld) {
    const { tile, slot } = this;
    if (!tile) return toast(t("prompt.select"));
    const ways = this.fits({ tile, meld });
    const choices = ways.map((way) => [t(way.type === "swap" ? "lay.swap" : `lay.${way.end ?? "add"}`), way]);
    // With no legal way, the server is asked all the same: it says why not.
    const move =
      ways.length > 1 ? await choose(t("lay.where"), null, choices) : (ways[0] ?? { type: "lay_off", meld, tile });
    if (move) await this.play({ ...move, slot });
  }

  askHint = trying(async () => {
    const { seq } = this.game.view;
    this.#hint = { ...(await get(`${this.game.path}/hint`)), seq };
    const { tile } = this.#hint.move;
    this.select(tile ? this.game.rack.lastIndexOf(tile) : null);
  });
}
