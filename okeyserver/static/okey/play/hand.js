// What the player does with their tiles, whether by pointer, by button or by key.

import { get } from "../lib/api.js";
import { trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { fly, stackOf } from "../table/flight.js";
import { isYuzbir, leftOf } from "../table/seats.js";
import { isWild } from "../table/tile.js";
import { meldsOn } from "./melds.js";
import { finishOrThrow, openQuestion, payTheFine, whichWay } from "./questions.js";
import { fitted, moved, swapped, withRoomAt } from "./slots.js";

/** @typedef {import("./questions.js").Question} Question */

export class Hand {
  /** The slot of the tile that is being dragged, or where it is being drawn from. @type {number | string | null} */
  lifted = null;
  /** @type {{slot: number, tile: Tile | null, round: number} | null} */
  #selected = null;
  /** @type {Api["HintView"] | null} */
  #hint = null;
  /** @type {{text: string, scene: string, melds: number[]} | null} */
  #refusal = null;
  /** @type {{dialog: HTMLDialogElement, moment: string, melds: number[]} | null} */
  #question = null;
  /** The rack as the player last arranged it. @type {Rack} */
  #arranged = [];

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
  }

  get view() {
    return /** @type {Seated} */ (this.game.view);
  }

  get rack() {
    return this.game.rack;
  }

  /** The selected slot, for as long as its tile stays there. */
  get slot() {
    const selected = this.#selected;
    const stays = selected?.tile && this.rack[selected.slot] === selected.tile;
    return stays && selected.round === this.view.round.number ? selected.slot : null;
  }

  get tile() {
    return this.slot === null ? null : this.rack[this.slot];
  }

  get hint() {
    return this.#hint?.seq === this.view.seq ? this.#hint : null;
  }

  /** Why the last thing that the player tried was not done. */
  get refusal() {
    return this.#refusal?.text;
  }

  /** The melds that an open question or a refusal is about. */
  get meldsAtIssue() {
    return this.#question?.dialog.open ? this.#question.melds : (this.#refusal?.melds ?? []);
  }

  get melds() {
    return isYuzbir(this.view) ? meldsOn(this.rack, this.view.round.okey) : [];
  }

  /** The slot of a taken tile that has yet to go on the table. */
  get owedSlot() {
    const { round, you } = this.view;
    if (!round.must_use || round.turn !== you.seat) return null;
    const melded = this.melds.flatMap((meld) => meld.slots).find((slot) => this.rack[slot] === round.must_use);
    return melded ?? this.#spare(round.must_use);
  }

  /** Changes with every move that could change what this player may do. */
  get #moment() {
    const { round, you, status, paused } = this.view;
    return String([status, paused, round.number, round.turn, round.phase, you?.hand]);
  }

  /** Changes with anything that a refusal could be about. */
  get #scene() {
    return String([this.#moment, this.rack, this.slot, this.game.connected]);
  }

  /** Call it before drawing: it drops a question or a refusal that the table has moved past. */
  catchUp() {
    if (this.#question && this.#question.moment !== this.#moment) this.#question.dialog.close();
    if (this.#refusal?.scene !== this.#scene) this.#refusal = null;
  }

  /** @param {string} text @param {number[]} [melds] */
  refuse(text, melds = []) {
    this.#refusal = { text, melds, scene: this.#scene };
    this.game.onchange();
  }

  /**
   * Like `trying`, with the refusal shown over the rack.
   * @template {unknown[]} Given
   * @param {(...given: Given) => unknown} action
   * @returns {(...given: Given) => Promise<void>}
   */
  attempt(action) {
    // A whole set is too long to name, so the prompt is given its tiles to draw.
    return trying(action, ({ facts, detail, message }) =>
      this.refuse("tiles" in facts ? detail : message, "meld" in facts ? [Number(facts.meld)] : []),
    );
  }

  /**
   * @template {Move["type"]} Type
   * @param {Type} type
   * @param {Record<string, unknown>} [fields]
   * @returns {MoveOf<Type>[]}
   */
  legal(type, fields = {}) {
    /** @param {Move} move @returns {move is MoveOf<Type>} */
    const matches = (move) =>
      move.type === type && Object.entries(fields).every(([name, value]) => Reflect.get(move, name) === value);
    return this.game.legalMoves.filter(matches);
  }

  /** @param {Move["type"]} type @param {Record<string, unknown>} [fields] */
  may(type, fields) {
    return this.legal(type, fields).length > 0;
  }

  /** The ways in which a tile, a meld or both can be laid off or swapped. @param {Record<string, unknown>} fields */
  fits(fields) {
    return [...this.legal("lay_off", fields), ...this.legal("swap", fields)];
  }

  /** @param {number | null} slot */
  select(slot) {
    this.#selected = slot === null ? null : { slot, tile: this.rack[slot], round: this.view.round.number };
    this.game.onchange();
  }

  /** @param {number | string} what */
  lift(what) {
    this.lifted = what;
    this.select(typeof what === "number" ? what : null);
  }

  /** @param {number} slot */
  tap(slot) {
    if (!this.rack[slot] && this.tile) this.place(slot);
    else this.select(slot === this.slot ? null : slot);
  }

  /** @param {number} slot */
  place(slot) {
    if (this.slot !== null) this.arrange(moved(this.rack, this.slot, slot));
  }

  /** @param {number} from @param {number} to */
  swap(from, to) {
    this.arrange(swapped(this.rack, from, to));
  }

  /** @param {Rack} rack */
  arrange(rack) {
    this.#selected = null;
    this.#arranged = rack;
    this.game.arrange(rack);
  }

  /** The copy of `tile` to part with: the selected one, or else one that is in no meld. @param {Tile} tile */
  #spare(tile) {
    if (this.tile === tile) return this.slot;
    const melded = this.melds.flatMap((meld) => meld.slots);
    const loose = this.rack.findLastIndex((each, slot) => each === tile && !melded.includes(slot));
    return loose < 0 ? this.rack.lastIndexOf(tile) : loose;
  }

  play = this.attempt((/** @type {Move} */ move) => this.game.play(move));

  sort = this.attempt((/** @type {"runs" | "pairs"} */ by) => this.game.sort(by));

  /**
   * @param {"pile" | "discard"} source
   * @param {number} [slot] where the tile was dragged to. Without one, it is shown flying to wherever it lands.
   */
  async draw(source, slot) {
    const roomy = slot !== undefined && this.rack[slot] && this.may("draw", { source }) && withRoomAt(this.rack, slot);
    if (roomy) this.arrange(roomy);
    const before = this.rack;
    this.#selected = null;
    await this.play({ type: "draw", source, slot: slot !== undefined && !before[slot] ? slot : undefined });
    const landed = this.rack.findIndex((tile, place) => tile && !before[place]);
    const origin = source === "pile" ? ".pile" : stackOf(leftOf(this.view.you.seat));
    if (slot === undefined) fly(this.view, origin, `[data-slot="${landed}"]`, this.rack[landed]);
  }

  discard = this.attempt(async () => {
    const { tile, slot, view } = this;
    if (!tile) return this.refuse(t("prompt.select"));
    const move = /** @type {const} */ ({ type: "discard", tile, slot });
    if (this.may("finish", { tile })) return this.#ask(finishOrThrow(view, move));
    return isYuzbir(view) && this.may("discard") ? this.#playUnlessFined(move) : this.play(move);
  });

  giveBack = this.attempt(() => {
    const move = /** @type {const} */ ({ type: "return", slot: this.#spare(this.view.round.must_use ?? "") });
    return this.view.rules.return_fine ? this.#playUnlessFined(move) : this.play(move);
  });

  /** @param {Move} move */
  async #playUnlessFined(move) {
    if (this.game.moving) return;
    const moment = this.#moment;
    const verdict = await this.game.tryOut(move);
    if (moment !== this.#moment) return;
    return verdict.fine ? this.#ask(payTheFine(this.view, move, verdict)) : this.play(move);
  }

  /** @param {Question} question */
  #ask(question) {
    this.#question?.dialog.close();
    const dialog = openQuestion(question, (move) => (move ? this.play(move) : this.game.onchange()));
    this.#question = { dialog, moment: this.#moment, melds: question.melds ?? [] };
    this.game.onchange();
  }

  /** With the selected tile; with none selected, with the one that scores most. */
  finish() {
    const finishes = this.legal("finish").map((move) => move.tile);
    const tile = this.tile ?? finishes.find((each) => isWild(each, this.view)) ?? finishes[0];
    if (tile) this.play({ type: "finish", tile, slot: this.#spare(tile) });
  }

  /** A move names tiles and not slots, so the rack is then told which copies have gone. */
  lay = this.attempt(async (/** @type {import("./melds.js").RackMeld[]} */ melds) => {
    const before = this.rack;
    const slots = melds.flatMap((meld) => meld.slots);
    const { number } = this.view.round;
    this.#arranged = before;
    await this.game.play({ type: "meld", melds: melds.map(({ kind, tiles }) => ({ kind, tiles })) });
    const left = this.#arranged.map((tile, slot) => (slots.includes(slot) && tile === before[slot] ? null : tile));
    const rack = fitted(left, this.view.you.hand);
    const laid = this.view.round.number === number && this.view.you.hand.length < before.filter(Boolean).length;
    if (laid && String(rack) !== String(this.rack)) this.arrange(rack);
  });

  /** @param {number} meld */
  layOn(meld) {
    const { tile, slot } = this;
    if (!tile) return this.refuse(t("prompt.select"));
    const ways = this.fits({ tile, meld }).map((way) => ({ ...way, slot }));
    if (ways.length > 1) return this.#ask(whichWay(this.view, ways));
    // With no legal way, the server is asked all the same: it says why not.
    return this.play(ways[0] ?? { type: "lay_off", meld, tile, slot });
  }

  askHint = this.attempt(async () => {
    this.#hint = await get(`${this.game.path}/hint`);
    const move = this.hint?.move;
    this.select(move && "tile" in move ? this.#spare(move.tile) : null);
  });
}
