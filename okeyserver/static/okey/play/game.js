// @ts-nocheck
// Keeps one game up to date: the server's last view, with the events since then folded in.

import { call, get, Problem, post, postOnce } from "../lib/api.js";
import { follow } from "../lib/stream.js";
import { fold } from "../table/fold.js";
import { fitted } from "./slots.js";

const RETRY_MS = 2000;
// Any other event may change what only the server can work out, so the view is read again.
const FOLDED = [
  "tile_drawn",
  "tile_discarded",
  "indicator_shown",
  "tile_laid_off",
  "okey_swapped",
  "tile_returned",
  "fined",
];

export class Game {
  view = null;
  rack = [];
  /** The `hand_finished` event of the last round, if it had one. */
  finish = null;
  connected = true;
  /** The move that is on its way to the server. */
  moving = null;
  onchange = () => {};
  onevent = () => {};
  ongone = () => {};

  #base = null;
  #since = [];
  #heard = 0;
  #skew = 0;
  #rackUnsaved = false;
  #refreshDue = false;
  #retryTimer;
  #queue = Promise.resolve();
  #stop = () => {};

  constructor(id, code) {
    Object.assign(this, { id, code, path: `/games/${id}` });
  }

  get over() {
    return ["finished", "abandoned"].includes(this.view.status);
  }

  get legalMoves() {
    return (!this.moving && this.view.you?.legal_moves) || [];
  }

  secondsLeft() {
    return Math.max(0, (Date.parse(this.view.round.deadline) - Date.now() - this.#skew) / 1000);
  }

  async open() {
    await this.#accept(await this.#read());
    this.#heard = this.view.seq;
    this.listen();
  }

  listen() {
    this.#stop();
    if (this.over) return;
    this.#stop = follow(`${this.path}/stream`, {
      query: () => ({ after: this.#heard, code: this.code }),
      onevent: (event) => this.#hear(event),
      onstate: (connected) => {
        // EventSource does not say why it failed. The view does, if this player was sent away.
        if (this.connected && !connected) this.refresh();
        this.connected = connected;
        this.onchange();
      },
    });
  }

  /** Joins, starts, leaves and so on, then shows the table as it has become. */
  command(name, body) {
    return this.#inTurn(async () => {
      await post(`${this.path}/${name}`, body);
      await this.#accept(await this.#read());
    });
  }

  async play(move) {
    if (this.moving) return;
    this.moving = move;
    this.onchange();
    try {
      await this.#inTurn(async () => {
        const body = { ...move, expected_seq: this.view.seq };
        await this.#accept(await postOnce(`${this.path}/moves`, body));
      });
    } catch (problem) {
      this.refresh();
      throw problem;
    } finally {
      this.moving = null;
      this.onchange();
    }
  }

  /** Shows `rack` at once, and saves it. If that fails it stays on screen, and is saved with the next change. */
  arrange(rack) {
    this.rack = rack;
    this.#rackUnsaved = true;
    this.onchange();
    this.#inTurn(async () => {
      const sent = this.rack;
      if (!this.#rackUnsaved) return;
      await call("PUT", `${this.path}/rack`, { body: { rack: sent } });
      this.#rackUnsaved = this.rack !== sent;
    }).catch(() => {});
  }

  sort(by) {
    return this.#inTurn(async () => {
      const { rack } = await post(`${this.path}/rack/sort`, { by });
      this.rack = fitted(rack, this.view.you.hand);
      this.#rackUnsaved = false;
      this.onchange();
    });
  }

  refresh(onlyIfBehind = false) {
    this.#refreshDue ||= !onlyIfBehind;
    this.#inTurn(async () => {
      const due = this.#refreshDue || this.#base.seq < this.#heard;
      this.#refreshDue = false;
      if (due) await this.#accept(await this.#read());
    }).catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      clearTimeout(this.#retryTimer);
      if (problem.code === "not_found") {
        this.#stop();
        this.ongone(problem);
      } else this.#retryTimer = setTimeout(() => this.refresh(), RETRY_MS);
    });
  }

  /** One request at a time, so that an old rack never overtakes a new one. */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #read() {
    return get(this.path, { code: this.code });
  }

  async #accept(view) {
    // The answer to a repeated move is the first answer, which may be old.
    if (view.seq < this.#base?.seq) return;
    this.#skew = Date.parse(view.now) - Date.now();
    await this.#findFinish(view.last_round);
    this.#base = view;
    if (view.you?.rack) this.rack = fitted(this.#rackUnsaved ? this.rack : view.you.rack, view.you.hand);
    this.#show();
  }

  async #findFinish(ended) {
    if (ended?.winner == null || ended.seq === this.#base?.last_round?.seq || this.finish?.round === ended.round)
      return;
    const { results } = await get(`${this.path}/events`, { after: ended.seq - 3, code: this.code });
    this.finish = results.find((event) => event.type === "hand_finished" && event.round === ended.round);
  }

  #hear(event) {
    if (event.seq <= this.#heard) return;
    this.#heard = event.seq;
    if (event.type === "hand_finished") this.finish = event;
    if (event.type === "game_ended") this.#stop();
    this.#since.push(event);
    this.#show();
    this.onevent(event);
    const mine = this.view.you?.seat;
    if (!this.#folds(event) || (this.view.you && event.next?.seat === mine)) this.refresh(true);
  }

  #folds(event) {
    return FOLDED.includes(event.type) && event.seat !== this.#base.you?.seat;
  }

  #show() {
    this.#since = this.#since.filter((event) => event.seq > this.#base.seq);
    this.view = this.#base;
    for (const event of this.#since) {
      if (!this.#folds(event)) break;
      this.view = fold(this.view, event);
    }
    this.onchange();
  }
}
