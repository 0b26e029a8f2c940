// Keeps one tournament up to date. Its stream brings the standings; the tables are read only while they are shown,
// since in a large tournament they are many, and so are those who follow it.

import { account, call, client, get, load, Problem } from "../lib/api.js";

/** @typedef {Api["Standing"]} Line */

const MOST_ENTRANTS = 1000;

export class Tournament {
  /** There is one from the first `onchange` on, unless it is `gone`. */
  summary = /** @type {Api["TournamentSummary"]} */ (/** @type {unknown} */ (null));
  /** By player, best first. @type {Map<string, Line>} */
  lines = new Map();
  /** The players whom the reader has blocked. It is read only where partners are sought. @type {Set<string>} */
  blocked = new Set();
  /** Why it cannot be seen, once that is so. @type {Problem | null} */
  gone = null;
  onchange = () => {};

  /** @type {Api["TableView"][] | null} */
  #tables = null;
  #tablesAsOf = "";
  #reading = false;
  #polling = false;
  #stop = () => {};

  /** @param {string} id @param {string | null} code */
  constructor(id, code) {
    this.id = id;
    this.path = `/tournaments/${id}`;
    this.code = code ?? sessionStorage.getItem(this.path);
  }

  get over() {
    return ["finished", "cancelled"].includes(this.summary.status);
  }

  get teams() {
    return Boolean(this.summary.rules.teams);
  }

  get organising() {
    return this.summary.organiser.id === account()?.player.id;
  }

  /** The reader's own line. */
  get own() {
    return this.lines.get(account()?.player.id ?? "");
  }

  /** Whether the reader will be seated in the stages to come. */
  get entered() {
    return !this.over && this.own !== undefined && isIn(this.own);
  }

  get takesEntrants() {
    const { status, system, stage, stages, entrant_count: count } = this.summary;
    if (count >= MOST_ENTRANTS) return false;
    return status === "waiting" || (status === "playing" && system !== "knockout" && stage < stages);
  }

  /** Follows it as whoever is signed in now. */
  listen() {
    this.#stop();
    this.#stop = client.follow(`${this.path}/stream`, {
      query: () => ({ code: this.code }),
      onevent: (standings) => this.#accept(standings),
      // Where only the stream is blocked, the standings still move.
      onstate: (connected) => connected || this.#poll(),
      onrefused: (problem) => this.#lose(problem),
    });
  }

  /** The tables of every stage as they were last read, or null. If they are behind, `onchange` brings newer ones. */
  tables() {
    const { stage, status, tables_in_play: playing, awaits_advance: waits } = this.summary;
    const now = [stage, status, playing, waits].join();
    if (now !== this.#tablesAsOf && !this.#reading) this.#readView(now);
    return this.#tables;
  }

  /**
   * Joins, starts, changes and so on, and shows the tournament as it has become.
   * @param {string} method
   * @param {string} part
   * @param {Record<string, unknown>} [body]
   */
  async command(method, part, body) {
    await call(method, this.path + part, { body, query: { code: this.code }, repeatable: true });
    await this.#poll();
  }

  async #poll() {
    if (this.#polling) return;
    this.#polling = true;
    await get(`${this.path}/standings`, { code: this.code })
      .then((standings) => this.#accept(standings))
      .catch((problem) => this.#fail(problem));
    this.#polling = false;
  }

  /** @param {string} asOf */
  async #readView(asOf) {
    this.#reading = true;
    /** @type {Api["TournamentView"] | undefined} */
    const view = await load(this.path, { code: this.code }).catch((problem) => this.#fail(problem));
    this.#reading = false;
    if (!view) return;
    [this.#tables, this.#tablesAsOf] = [view.tables, asOf];
    this.code = view.code;
    this.onchange();
  }

  /** @param {Api["Standings"]} standings */
  #accept({ tournament, results }) {
    if (tournament.seq < this.summary?.seq) return;
    this.summary = tournament;
    this.lines = new Map(results.map((line) => [line.player.id, line]));
    if (this.over) this.#stop();
    // Only the view has the code. The tab keeps it, for coming back from a table.
    if (this.code) sessionStorage.setItem(this.path, this.code);
    else if (tournament.visibility === "private") this.tables();
    this.onchange();
  }

  /** Any other failure is left to the next change. @param {unknown} problem */
  #fail(problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (["not_found", "banned"].includes(problem.code)) this.#lose(problem);
  }

  /** @param {Problem} problem */
  #lose(problem) {
    this.gone = problem;
    this.#stop();
    this.onchange();
  }
}

/** @param {Line} line */
export const isIn = ({ state }) => state === "entered" || state === "unpaired";
