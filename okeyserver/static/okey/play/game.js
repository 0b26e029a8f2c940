// Keeps one game up to date: the server's last view, with the events since then folded in.

import { call, client, get, ignoring, load, Problem, post, postOnce } from "../lib/api.js";
import { fold } from "../table/fold.js";
import { fitted } from "./slots.js";
import { forgetUnsavedRack, keepUnsavedRack, unsavedRack } from "./unsaved.js";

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
  /** There is one once `open` has ended. */
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  /** @type {Rack} */
  rack = [];
  /** The `hand_finished` event of the last round, if it had one. @type {EventOf<"hand_finished"> | null} */
  finish = null;
  /** The move that is on its way to the server. @type {Move | null} */
  moving = null;
  /** Why the game can no longer be seen, once that is so. @type {Problem | null} */
  gone = null;
  onchange = () => {};
  /** @type {(event: GameEvent) => void} */
  onevent = () => {};
  /** @type {(message: Api["ChatMessage"]) => void} */
  onchat = () => {};

  #base = this.view;
  /** @type {GameEvent[]} */
  #since = [];
  #heard = 0;
  #skew = 0;
  #refreshDue = false;
  #retryTimer = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #stop = () => {};

  /** @param {string} id @param {string | null} code */
  constructor(id, code) {
    this.id = id;
    this.code = code;
    this.path = `/games/${id}`;
  }

  get over() {
    return ["finished", "abandoned"].includes(this.view.status);
  }

  /** There is none with bots alone. */
  get hasChat() {
    const { you, chat, seats } = this.view;
    return Boolean(you) && chat !== "off" && seats.filter((seat) => !seat.bot).length > 1;
  }

  get connected() {
    return !client.troubled;
  }

  get legalMoves() {
    return (!this.moving && this.view.you?.legal_moves) || [];
  }

  secondsLeft() {
    return Math.max(0, (Date.parse(this.view.round?.deadline ?? "") - Date.now() - this.#skew) / 1000);
  }

  async open() {
    await this.#read(load);
    this.#heard = this.view.seq;
    this.listen();
    client.addEventListener("trouble", () => this.onchange());
    if (unsavedRack(this.#base)) this.refresh();
  }

  /** Follows the game as whoever is signed in now. Its chat goes on for a while after its end. */
  listen() {
    this.#stop();
    if (this.over && !this.hasChat) return;
    this.#stop = client.follow(`${this.path}/stream`, {
      after: this.#heard,
      query: () => ({ code: this.code }),
      with: ["chat"],
      onevent: (event) => this.#hear(event),
      onextra: (_, message) => this.onchat(message),
      // Invitations and a change of host leave no event.
      onping: () => this.view.status === "waiting" && this.refresh(),
      // Where only the stream is blocked, the table still moves.
      onstate: (connected) => connected || this.refresh(),
      onrefused: (problem) => this.#lose(problem),
    });
  }

  /**
   * Joins, starts, resumes and so on, and shows the table as it has become.
   * @param {string} name
   * @param {Record<string, unknown>} [body]
   * @param {string} [method]
   */
  command(name, body, method = "POST") {
    // Sent twice, a kick that names nobody could hit whoever has sat down since.
    const options = { body, query: { code: this.code }, repeatable: name !== "kick" || Boolean(body?.player) };
    return this.#change(() => call(method, `${this.path}/${name}`, options));
  }

  /** @param {Move} move */
  async play(move) {
    if (this.moving) return;
    // However long it is on its way, the move is meant for the table as the player saw it.
    const body = { ...move, expected_seq: this.view.seq };
    const send = async () => {
      // The move's `slot` is one of this rack. But a rack that the server will not take must not stop play.
      await this.#saveRack().catch((problem) => problem.passing && Promise.reject(problem));
      return postOnce(`${this.path}/moves`, body);
    };
    await this.#whileMoving(move, () => this.#change(send));
  }

  /** What the move would be fined. It shows as on its way meanwhile. @param {Move} move @returns {Promise<Api["Verdict"]>} */
  tryOut(move) {
    return this.#whileMoving(move, () => post(`${this.path}/moves`, move, { dry_run: true }));
  }

  /** Shows `rack` at once, and saves it as soon as the server can be reached. @param {Rack} rack */
  arrange(rack) {
    this.rack = fitted(rack, this.#hand);
    keepUnsavedRack(this.#base, this.rack);
    this.onchange();
    this.refresh(true);
  }

  /** @param {"runs" | "pairs"} by */
  sort(by) {
    return this.#inTurn(async () => {
      const { rack } = await post(`${this.path}/rack/sort`, { by });
      this.rack = fitted(rack, this.#hand);
      forgetUnsavedRack();
      this.onchange();
    });
  }

  /** Reads the view and saves the rack, and goes on trying until that has worked. */
  refresh(onlyIfBehind = false) {
    this.#refreshDue ||= !onlyIfBehind;
    this.#inTurn(async () => {
      const due = this.#refreshDue || this.#base.seq < this.#heard;
      this.#refreshDue = false;
      if (due) await this.#read(get);
      await this.#saveRack();
    }).catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      clearTimeout(this.#retryTimer);
      if (["not_found", "banned"].includes(problem.code)) this.#lose(problem);
      else this.#retryTimer = setTimeout(() => this.refresh(), RETRY_MS);
    });
  }

  get #hand() {
    return this.#base.you?.hand ?? [];
  }

  /** @template Answer @param {Move} move @param {() => Promise<Answer>} request */
  async #whileMoving(move, request) {
    this.moving = move;
    this.onchange();
    try {
      return await request();
    } finally {
      this.moving = null;
      this.onchange();
    }
  }

  /** One request at a time, so that an old rack never overtakes a new one. @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** A refusal often means that the view is old, so it is read again. @param {() => Promise<View>} request */
  async #change(request) {
    try {
      await this.#inTurn(async () => this.#accept(await request()));
    } catch (problem) {
      this.refresh();
      throw problem;
    }
  }

  async #saveRack() {
    const sent = this.rack;
    if (!unsavedRack(this.#base) || this.over) return;
    // If the clock has played meanwhile, the rack is fitted to the new hand and sent again once that is heard of.
    const saved = await call("PUT", `${this.path}/rack`, { body: { rack: sent } }).catch(ignoring("rack_mismatch"));
    if (saved && this.rack === sent) forgetUnsavedRack();
  }

  /** @param {Problem} problem */
  #lose(problem) {
    this.gone = problem;
    this.#stop();
    this.onchange();
  }

  /** Only a reading sets the clock: the answer to a repeated move has the time of its first try. @param {typeof get} ask */
  async #read(ask) {
    const view = await ask(this.path, { code: this.code });
    this.#skew = Date.parse(view.now) - Date.now();
    await this.#accept(view);
  }

  /** @param {View} view */
  async #accept(view) {
    // The answer to a repeated move is the first answer, which may be old.
    if (view.seq < this.#base?.seq) return;
    // A private table stays in sight even of a player who is taken off it.
    if (view.visibility === "private") this.code = (view.round ? view.watch_code : view.code) ?? this.code;
    await this.#findFinish(view.last_round);
    this.#base = view;
    if (view.you?.rack) this.rack = fitted(unsavedRack(view) ?? view.you.rack, view.you.hand);
    this.#show();
  }

  /** @param {View["last_round"]} ended */
  async #findFinish(ended) {
    if (ended?.winner == null || ended.seq === this.#base?.last_round?.seq || this.finish?.round === ended.round)
      return;
    /** @type {Api["EventPage"]} */
    const { results } = await load(`${this.path}/events`, { after: ended.seq - 3, code: this.code });
    const finishes = results.filter((event) => event.type === "hand_finished");
    this.finish = finishes.find((event) => event.round === ended.round) ?? null;
  }

  /** @param {GameEvent} event */
  #hear(event) {
    this.#heard = event.seq;
    if (event.type === "hand_finished") this.finish = event;
    if (event.type === "game_ended" && !this.hasChat) this.#stop();
    this.#since.push(event);
    this.#show();
    this.onevent(event);
    const mine = this.view.you?.seat;
    if (!this.#folds(event) || (this.view.you && event.next?.seat === mine)) this.refresh(true);
  }

  /** @param {GameEvent} event */
  #folds(event) {
    return FOLDED.includes(event.type) && !("seat" in event && event.seat === this.#base.you?.seat);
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
