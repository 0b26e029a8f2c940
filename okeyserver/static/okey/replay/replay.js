// Where the viewer stands in a game: one ended round, and the table after each of its events.

import { address, get, load, needAccount, pause } from "../lib/api.js";
import { fold } from "../table/fold.js";
import { SEATS } from "../table/seats.js";

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {GameEvent[]} events
 * @property {import("../table/fold.js").Folded[]} views the table after each event
 * @property {Api["HandAtSeq"][]} hands
 * @property {Api["RoundReview"] | null} review
 * @property {boolean} reviewing
 */

const STEP_MS = 900;
const POLL_MS = 1000;
// Browsers refuse a flood of address changes.
const ADDRESS_MS = 120;
const UNSHOWN = ["clock_restarted", "game_ended", "pause_asked", "pause_withdrawn", "pause_started", "pause_ended"];

export class Replay {
  step = 0;
  /** The seat whose eyes the viewer borrows; null sees everything. @type {number | null} */
  seat = null;
  /** The seat at the bottom, if the address names one. @type {number | null} */
  chair = null;
  speed = 1;
  playing = false;
  onchange = () => {};
  onstep = () => {};

  /** @type {Map<number, Round>} */
  #loaded = new Map();
  #wanted = 0;
  #playTimer = 0;
  #addressTimer = 0;

  /**
   * At the position that an address names: `at` (an event) or `round`, `seat` and `bottom`. Null if no round has ended.
   * @param {string} id
   * @param {URLSearchParams} query
   */
  static async open(id, query) {
    const code = query.get("code");
    /** @type {[View, Api["Page_RoundSummary_"]]} */
    const [game, { results: rounds }] = await Promise.all([
      load(`/games/${id}`, { code }),
      load(`/games/${id}/rounds`, { code }),
    ]);
    if (!rounds.length) return null;
    const at = Number(query.get("at"));
    const named =
      rounds.findLast((round) => round.first_seq <= at) ??
      rounds.find((round) => round.number === Number(query.get("round")));
    // With the watch code in it, the address of a private game opens for whoever is given it.
    const shared = game.visibility === "private" ? (game.watch_code ?? code) : code;
    const replay = new Replay(game, rounds, shared, await loadRound(game, rounds, (named ?? rounds[0]).number, shared));
    replay.seat = SEATS.find((seat) => String(seat) === query.get("seat")) ?? null;
    replay.chair = SEATS.find((seat) => String(seat) === query.get("bottom")) ?? null;
    replay.goToSeq(at);
    return replay;
  }

  /**
   * @param {View} game
   * @param {Api["RoundSummary"][]} rounds
   * @param {string | null} code
   * @param {Round} round
   */
  constructor(game, rounds, code, round) {
    this.game = game;
    this.rounds = rounds;
    this.code = code;
    this.round = round;
    this.#loaded.set(round.number, round);
  }

  get view() {
    return this.round.views[this.step];
  }

  get event() {
    return this.round.events[this.step];
  }

  get bottom() {
    return this.seat ?? this.chair ?? this.game.you?.seat ?? 0;
  }

  get last() {
    return this.round.events.length - 1;
  }

  /** The present event, less what the chosen seat could not see. @returns {GameEvent} */
  get seen() {
    const { event } = this;
    const hidden = event.type === "tile_drawn" && event.source === "pile" && !this.sees(event.seat);
    return hidden ? { ...event, tile: null } : event;
  }

  /** @param {number} seat */
  sees(seat) {
    return this.seat === null || this.seat === seat;
  }

  /** @param {number} number */
  async openRound(number, seq = 0) {
    this.#wanted = number;
    const round = this.#loaded.get(number) ?? (await loadRound(this.game, this.rounds, number, this.code));
    this.#loaded.set(number, round);
    if (this.#wanted !== number) return;
    this.round = round;
    this.goToSeq(seq);
  }

  /** @param {number} step */
  goTo(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    this.#changed();
  }

  /** @param {number} seq */
  goToSeq(seq) {
    this.goTo(this.round.events.findLastIndex((event) => event.seq <= seq));
  }

  /** One event on or back, into the next or the last round if need be. @param {number} by */
  async stepBy(by) {
    const step = this.step + by;
    if (step < 0 || step > this.last) return this.roundBy(by, by < 0 ? Infinity : 0);
    this.goTo(step);
    if (by > 0) this.onstep();
  }

  /** @param {number} by */
  hasRound(by) {
    return this.rounds.some((round) => round.number === this.round.number + by);
  }

  /** @param {number} by @param {number} [seq] */
  async roundBy(by, seq) {
    if (this.hasRound(by)) await this.openRound(this.round.number + by, seq);
  }

  /** @param {number | null} seat */
  lookFrom(seat) {
    this.seat = seat;
    this.#changed();
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing && this.step === this.last && !this.hasRound(1)) this.step = 0;
    this.playing = playing;
    this.#changed();
  }

  async review() {
    const { round, game, code } = this;
    round.reviewing = true;
    this.#changed();
    try {
      await needAccount();
      while (!round.review) {
        const answer = await get(`/games/${game.id}/rounds/${round.number}/review`, { code });
        if (answer.status === "computing") await pause(POLL_MS);
        else round.review = answer;
      }
    } finally {
      round.reviewing = false;
      this.#changed();
    }
  }

  get address() {
    const review = this.round.review || this.round.reviewing ? 1 : null;
    const { game, event, seat, chair: bottom, code } = this;
    return address(`/replay/${game.id}`, { at: event.seq, seat, bottom, review, code });
  }

  #changed() {
    if (this.step === this.last && !this.hasRound(1)) this.playing = false;
    clearTimeout(this.#playTimer);
    clearTimeout(this.#addressTimer);
    const wait = (STEP_MS * (this.step === this.last ? 4 : 1)) / this.speed;
    if (this.playing) this.#playTimer = setTimeout(() => this.stepBy(1).catch(() => this.setPlaying(false)), wait);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", this.address), ADDRESS_MS);
    this.onchange();
  }
}

/**
 * @param {View} game
 * @param {Api["RoundSummary"][]} rounds
 * @param {number} number
 * @param {string | null} code
 * @returns {Promise<Round>}
 */
async function loadRound(game, rounds, number, code) {
  /** @param {string} part */
  const read = (part) => get(`/games/${game.id}/rounds/${number}${part}`, { code });
  /** @type {[Api["WholeRound"], Api["RoundDistances"]]} */
  const [whole, { results: hands }] = await Promise.all([read(""), read("/distances")]);
  const events = whole.events.filter((event) => !UNSHOWN.includes(event.type));
  const seats = game.seats.map((seat) => ({ ...seat, away: false }));
  const scored = rounds.filter((round) => round.number < number && round.reason !== "void").length;
  const unended = { you: null, ranks: null, winners: null, last_round: null, paused: false, pause_asked: [] };
  /** @type {View} */
  const start = { ...game, ...unended, status: "playing", rounds_scored: scored, seats };
  /** @type {Round["views"]} */
  const views = [];
  for (const event of events) views.push(fold(views.at(-1) ?? start, event));
  return { number, events, views, hands, review: null, reviewing: false };
}
