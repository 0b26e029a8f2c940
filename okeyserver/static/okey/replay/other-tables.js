// A tournament's game in the viewer: the way back to it, and in duplicate, the same deal at each other table.

import { address, load, Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { select } from "../lib/forms.js";
import { go } from "../lib/navigation.js";
import { toast } from "../lib/notices.js";
import { tournamentAddress } from "../lib/summons.js";
import { t } from "../lib/words.js";
import { toldApart } from "../tournament/sides.js";

/** @typedef {Api["TableView"]} Table */

// Each table that is listed costs a request.
const MOST_LISTED = 6;
const STEPS = { PageUp: -1, PageDown: 1 };

export class OtherTables {
  /** @type {Api["TournamentView"] | undefined} */
  #tournament;
  /** Those of this game's stage. @type {Table[]} */
  #tables = [];
  /** By player. @type {Map<string, string>} */
  #names = new Map();
  /** By game. @type {Map<string, Api["RoundSummary"][]>} */
  #rounds = new Map();

  /** @param {import("./replay.js").Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.#rounds.set(replay.game.id, replay.rounds);
  }

  /** @param {URLSearchParams} query the address that the viewer was opened with */
  async open(query) {
    const { game, round } = this.replay;
    if (!game.tournament) return;
    const wanted = Number(query.get("round"));
    if (wanted && wanted !== round.number && !query.has("at")) toast(t("tournament.deal.missing", { number: wanted }));
    try {
      /** @type {Api["TournamentView"]} */
      const tournament = await load(`/tournaments/${game.tournament}`, { code: query.get("code") });
      const stage = tournament.tables.find((table) => table.game === game.id)?.stage;
      this.#tournament = tournament;
      const nameOf = toldApart(tournament.entrants);
      this.#names = new Map(tournament.entrants.map((entrant) => [entrant.id, nameOf(entrant)]));
      this.#tables = tournament.tables.filter((table) => table.stage === stage);
      this.replay.onchange();
      await Promise.all(this.#listed.map((table) => this.#read(table.game)));
    } catch (problem) {
      // A game's own code opens only that game.
      if (!(problem instanceof Problem)) throw problem;
    }
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    const by = STEPS[/** @type {keyof typeof STEPS} */ (event.key)];
    if (!by || !this.#comparable || event.ctrlKey || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    go(this.#addressOf(this.#neighbour(by)));
  }

  /** For the top bar, where it is in sight on a phone too. */
  drawStepper() {
    if (!this.#comparable) return null;
    /** @param {number} by @param {string} sign @param {string} label */
    const step = (by, sign, label) =>
      h("a.button.quiet", { href: this.#addressOf(this.#neighbour(by)), "aria-label": label, title: label }, sign);
    return h(
      ".stepper",
      step(-1, "‹", t("tournament.deal.back")),
      t("tournament.table", this.#tables[this.#place]),
      step(1, "›", t("tournament.deal.on")),
    );
  }

  draw() {
    const tournament = this.#tournament;
    const table = this.#tables[this.#place];
    if (!tournament || !table) return null;
    const back = h("a", { href: tournamentAddress(tournament.id, this.#code) }, h("bdi", tournament.name));
    return h(
      "section.paper.other-tables",
      tournament.duplicate && h("h2", t("tournament.deal.title")),
      h("p", back, ` · ${t("tournament.stage", table)} · ${t("tournament.table", table)}`),
      table.status === "sealed" && h("p.soft", t("tournament.sealed.about")),
      this.#comparable && [
        h(
          "ul",
          this.#listed.map((each) => this.#drawRow(each)),
        ),
        this.#tables.length > MOST_LISTED && this.#drawChooser(),
      ],
    );
  }

  /** Who held the tiles that lie at the bottom, and how the round ended there. @param {Table} table */
  #drawRow(table) {
    const { game, round, bottom } = this.replay;
    const rounds = this.#rounds.get(table.game);
    const played = rounds?.find(({ number }) => number === round.number);
    const outcome = !played
      ? rounds && t("tournament.deal.not_dealt")
      : played.winner === null
        ? t("tournament.deal.drawn")
        : t("tournament.deal.won", { name: this.#nameAt(table, played.winner) });
    const link = { href: (played || !rounds) && this.#addressOf(table), "aria-current": table.game === game.id };
    const holder = h("bdi", this.#nameAt(table, bottom));
    return h("li", h("a", link, h("span", h("b", t("tournament.table", table)), " · ", holder), h("small", outcome)));
  }

  #drawChooser() {
    const choices = this.#tables.map((table, place) => [
      place,
      `${t("tournament.table", table)} · ${this.#nameAt(table, this.replay.bottom)}`,
    ]);
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      go(this.#addressOf(this.#tables[Number(target.value)]));
    return select({ "aria-label": t("tournament.tab.tables"), onchange }, choices, this.#place);
  }

  /** @param {Table} table @param {number} seat */
  #nameAt({ players }, seat) {
    return this.#names.get(players[seat] ?? "") ?? t(`bot.name.${seat}`);
  }

  get #place() {
    return this.#tables.findIndex((table) => table.game === this.replay.game.id);
  }

  get #comparable() {
    return Boolean(this.#tournament?.duplicate) && this.#tables[this.#place]?.status === "ended";
  }

  get #listed() {
    const first = this.#place - (this.#place % MOST_LISTED);
    return this.#comparable ? this.#tables.slice(first, first + MOST_LISTED) : [];
  }

  get #code() {
    return this.#tournament?.visibility === "private" ? this.#tournament.code : null;
  }

  /** @param {number} by */
  #neighbour(by) {
    return this.#tables[(this.#place + by + this.#tables.length) % this.#tables.length];
  }

  /** The same deal, seen from the same seat. @param {Table} table */
  #addressOf(table) {
    const { round, seat, bottom } = this.replay;
    return address(`/replay/${table.game}`, { round: round.number, seat, bottom, code: this.#code });
  }

  /** @param {string} game */
  async #read(game) {
    if (this.#rounds.has(game)) return;
    this.#rounds.set(game, (await load(`/games/${game}/rounds`, { code: this.#code })).results);
    this.replay.onchange();
  }
}
