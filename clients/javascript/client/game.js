// One game: its view, its events, and your turns in it.

import { Problem } from "./problem.js";

/** @import { Connection, Options, StreamOptions } from "./connection.js" */
/** @import { Api, GameEvent, Move, View } from "./shapes.js" */
/** @typedef {Pick<Options, "patienceMs" | "signal">} Patience */

// A move that gets one of these was overtaken, by the clock, a pause or another device.
const OVERTAKEN = ["stale", "paused", "game_over"];

export class Game {
  #connection;
  #code;

  /** @param {Connection} connection @param {View} view @param {string} [code] */
  constructor(connection, view, code) {
    this.#connection = connection;
    this.#code = code;
    this.id = view.id;
    /** The game as it was last read. Moves are made from it. @type {View} */
    this.view = view;
  }

  get over() {
    return this.view.status === "finished" || this.view.status === "abandoned";
  }

  /** Your seat, tiles and legal moves in `view`. @returns {Api["OwnView"]} */
  get you() {
    if (!this.view.you) throw new Error("You have no seat in this game.");
    return this.view.you;
  }

  /** @returns {Api["RoundView"]} */
  get round() {
    if (!this.view.round) throw new Error("No round has been dealt yet.");
    return this.view.round;
  }

  /** Reads the view again. @param {Patience} [options] @returns {Promise<View>} */
  async refresh(options) {
    return this.#keep(await this.#call("GET", "", options));
  }

  /**
   * Makes a move exactly once, and only if play has not gone on since `view`.
   * @param {Move} move
   * @param {Patience} [options]
   * @returns {Promise<View>}
   */
  async move(move, options) {
    return this.#keep(await this.#call("POST", "/moves", { ...options, body: this.#fromView(move), once: true }));
  }

  /** Has a move judged, but not made. @param {Move} move @returns {Promise<Api["Verdict"]>} */
  check(move) {
    return this.#call("POST", "/moves", { body: this.#fromView(move), query: { dry_run: true }, repeatable: true });
  }

  /**
   * Every event once and in order, from the first or from `after`, to the end of the game.
   * @param {StreamOptions} [options]
   * @returns {AsyncGenerator<GameEvent, void>}
   */
  async *events(options = {}) {
    const { query } = options;
    const withCode = () => ({ code: this.#code, ...(typeof query === "function" ? query() : query) });
    for await (const event of this.#connection.stream(`/games/${this.id}/stream`, { ...options, query: withCode })) {
      yield event;
      if (event.type === "game_ended") return;
    }
  }

  /**
   * The view whenever you can move, to the end of the game. If you then make no move, it comes again.
   * @param {Omit<StreamOptions, "after">} [options]
   * @returns {AsyncGenerator<View, void>}
   */
  async *turns(options = {}) {
    const patient = { patienceMs: Infinity, signal: options.signal };
    const events = this.events({ ...options, after: this.view.seq });
    try {
      await this.refresh(patient);
      while (!this.over && !options.signal?.aborted) {
        const view = this.view;
        if (view.you?.legal_moves.length) yield view;
        else await this.#awaitNews(events);
        if (this.view === view) await this.refresh(patient);
      }
    } catch (problem) {
      if (!options.signal?.aborted) throw problem;
    } finally {
      await events.return();
    }
  }

  /**
   * Plays to the end, and gives the last view. It outlasts any outage, and throws if a move is illegal.
   * @param {(game: Game) => Move | Promise<Move>} choose
   * @param {Omit<StreamOptions, "after">} [options]
   * @returns {Promise<View>}
   */
  async play(choose, options = {}) {
    const { signal } = options;
    for await (const view of this.turns(options)) {
      const move = await choose(this);
      await this.move({ expected_seq: view.seq, ...move }, { signal }).catch((problem) => {
        const harmless = problem instanceof Problem && (problem.passing || OVERTAKEN.includes(problem.code));
        if (!harmless && !signal?.aborted) throw problem;
      });
    }
    return this.view;
  }

  /** Returns at an event after which you may be on turn. @param {AsyncGenerator<GameEvent, void>} events */
  async #awaitNews(events) {
    const { seq, status, you } = this.view;
    for (let { value } = await events.next(); value; { value } = await events.next()) {
      const yours = you && value.next?.seat === you.seat;
      if (value.seq > seq && (yours || status === "waiting")) return;
    }
  }

  /** @param {Move} move */
  #fromView(move) {
    return { ...move, expected_seq: move.expected_seq ?? this.view.seq };
  }

  /** The answer to a repeated move is the first answer, which may be old. @param {View} view */
  #keep(view) {
    if (view.seq >= this.view.seq) this.view = view;
    return this.view;
  }

  /** @param {string} method @param {string} path @param {Options} [options] */
  #call(method, path, options) {
    const query = { code: this.#code, ...options?.query };
    return this.#connection.call(method, `/games/${this.id}${path}`, { ...options, query });
  }
}
