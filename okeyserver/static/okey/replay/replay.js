// @ts-nocheck
// Where the viewer stands in a game: one ended round, and the table after each of its events.

import { address, get, needAccount, pause, request } from "../lib/api.js";
import { fold } from "../table/fold.js";
import { SEATS } from "../table/seats.js";

const STEP_MS = 900;
const POLL_MS = 1000;
// Browsers refuse a flood of address changes.
const ADDRESS_MS = 120;
const UNSHOWN = ["clock_restarted", "game_ended"];

export class Replay {
  step = 0;
  /** The seat whose eyes the viewer borrows; null sees everything. */
  seat = null;
  speed = 1;
  playing = false;
  onchange = () => {};
  onstep = () => {};

  #loaded = new Map();
  #wanted;
  #playTimer;
  #addressTimer;

  constructor(id, code) {
    Object.assign(this, { id, code, path: `/games/${id}` });
  }

  get view() {
    return this.round.views[this.step];
  }

  get event() {
    return this.round.events[this.step];
  }

  get last() {
    return this.round.events.length - 1;
  }

  /** `event` with what the chosen seat could not see left out. */
  seen(event) {
    return event.source === "pile" && !this.sees(event.seat) ? { ...event, tile: null } : event;
  }

  sees(seat) {
    return this.seat === null || this.seat === seat;
  }

  /** Goes to the position that an address names: `at` (an event) or `round`, and `seat`. */
  async open(query) {
    const { code } = this;
    [this.game, { results: this.rounds }] = await Promise.all([
      get(this.path, { code }),
      get(`${this.path}/rounds`, { code }),
    ]);
    if (!this.rounds.length) return;
    // With the watch code in it, the address of a private game opens for whoever is given it.
    if (this.game.visibility === "private") this.code = this.game.watch_code ?? code;
    this.seat = SEATS.find((seat) => String(seat) === query.get("seat")) ?? null;
    const at = Number(query.get("at"));
    const named =
      this.rounds.findLast((round) => round.first_seq <= at) ??
      this.rounds.find((round) => round.number === Number(query.get("round")));
    await this.openRound((named ?? this.rounds[0]).number, at);
  }

  async openRound(number, seq = 0) {
    this.#wanted = number;
    if (!this.#loaded.has(number)) this.#loaded.set(number, await this.#load(number));
    if (this.#wanted !== number) return;
    this.round = this.#loaded.get(number);
    this.goToSeq(seq);
  }

  async #load(number) {
    const read = (part) => get(`${this.path}/rounds/${number}${part}`, { code: this.code });
    const [whole, { results: hands }] = await Promise.all([read(""), read("/distances")]);
    const events = whole.events.filter((event) => !UNSHOWN.includes(event.type));
    let view = {
      ...this.game,
      you: null,
      ranks: null,
      winners: null,
      seats: this.game.seats.map((seat) => ({ ...seat, away: false })),
    };
    const views = events.map((event) => (view = fold(view, event)));
    return { number, events, views, hands, review: null, reviewing: false };
  }

  goTo(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    this.#changed();
  }

  goToSeq(seq) {
    this.goTo(this.round.events.findLastIndex((event) => event.seq <= seq));
  }

  /** One event on or back, into the next or the last round if need be. */
  async stepBy(by) {
    const step = this.step + by;
    if (step < 0 || step > this.last) return this.roundBy(by, by < 0 ? Infinity : 0);
    this.goTo(step);
    if (by > 0) this.onstep();
  }

  hasRound(by) {
    return this.rounds.some((round) => round.number === this.round.number + by);
  }

  async roundBy(by, seq) {
    if (this.hasRound(by)) await this.openRound(this.round.number + by, seq);
  }

  lookFrom(seat) {
    this.seat = seat;
    this.#changed();
  }

  setPlaying(playing) {
    if (playing && this.step === this.last && !this.hasRound(1)) this.step = 0;
    this.playing = playing;
    this.#changed();
  }

  async review() {
    const { round } = this;
    round.reviewing = true;
    this.onchange();
    try {
      await needAccount();
      const ask = () => request("GET", `${this.path}/rounds/${round.number}/review`, { query: { code: this.code } });
      let answer = await ask();
      while (answer.status === 202) answer = await pause(POLL_MS).then(ask);
      round.review = await answer.json();
    } finally {
      round.reviewing = false;
      this.onchange();
    }
  }

  get address() {
    return address(`/replay/${this.id}`, { at: this.event.seq, seat: this.seat, code: this.code });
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
