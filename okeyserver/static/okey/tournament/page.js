// A tournament's page for its entrants, its organiser and whoever follows it.

import { account, address, loadAll, Problem } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { Inbox } from "../lib/inbox.js";
import { drawBar, page } from "../lib/shell.js";
import { goIfAwaited, noteEntry, ownTables } from "../lib/summons.js";
import { listed, t } from "../lib/words.js";
import { nameButton } from "../people/person.js";
import { Board } from "./board.js";
import { counted, kindOf, progressOf } from "./describe.js";
import { Entry } from "./entry.js";
import { drawInvitation, joinAddress } from "./invitation.js";
import { drawOrganiser } from "./organiser.js";
import { namesApart, sidesOf } from "./sides.js";

const MOST_WINNERS_NAMED = 3;

export class Page {
  #news = h(".news");
  #banner = h("header.banner");
  #organiser = h("section.paper.organiser");
  #invitation = h("section.paper.invitation");
  #element;
  #inbox;
  #lookedAt = "";
  #blocksOf = "";

  /** @param {import("./tournament.js").Tournament} tournament */
  constructor(tournament) {
    this.tournament = tournament;
    this.board = new Board(tournament);
    this.entry = new Entry(tournament);
    const doings = h(".doings", this.entry.element, this.#organiser);
    this.#element = h(".tournament", this.#news, this.#banner, doings, this.board.element, this.#invitation);
    // In a large tournament, a notice is seconds ahead of the standings.
    const hear = (/** @type {Api["Notice"] | undefined} */ notice) => {
      if (notice?.type === "game_started" || notice?.type === "game_ended") this.#lookForTable();
      if (tournament.summary) tournament.onchange();
    };
    this.#inbox = new Inbox(hear, new AbortController().signal, ["partner_wanted", "tournament_ended"]);
    addEventListener("pageshow", ({ persisted }) => persisted && this.#lookForTable());
    addEventListener("ties", () => this.#readBlocks());
  }

  draw() {
    const { tournament } = this;
    const screen = address(joinAddress(tournament), { screen: 1 });
    drawBar(h("a.button.quiet", { href: screen, target: "_blank" }, t("tournament.screen")));
    if (!this.#element.isConnected) page.replaceChildren(this.#element);
    this.#element.classList.toggle("inviting", tournament.organising && !tournament.summary.stage);
    patch(this.#news, this.#inbox.draw());
    patch(this.#banner, this.#drawBanner());
    this.entry.draw();
    patch(this.#organiser, drawOrganiser(tournament));
    patch(this.board.element, this.board.draw());
    patch(this.#invitation, drawInvitation(tournament));

    const seeker = (tournament.teams && !tournament.over && account()?.player.id) || "";
    if (seeker !== this.#blocksOf) {
      this.#blocksOf = seeker;
      this.#readBlocks();
    }

    noteEntry(tournament.id, tournament.entered);
    // The count of tables matters only to one whose own may be the one that has ended.
    const { stage, tables_in_play: playing } = tournament.summary;
    const now = [account()?.player.id, tournament.entered, stage, this.entry.table && playing].join();
    if (now !== this.#lookedAt) this.#lookForTable();
    this.#lookedAt = now;
  }

  #drawBanner() {
    const { summary, lines } = this.tournament;
    const winners = summary.status === "finished" ? sidesOf(lines).filter(({ rank }) => rank === 1) : [];
    const named = winners.length > 0 && winners.length <= MOST_WINNERS_NAMED;
    return [
      h("h1", h("bdi", summary.name)),
      h("p.kind", kindOf(summary), " · ", counted("tournament.entrants", summary.entrant_count)),
      h("p.kind", t("tournament.organiser"), ": ", nameButton(summary.organiser)),
      h(
        ".progress",
        { role: "status" },
        h("p", progressOf(summary)),
        named && h("p.winner", t("tournament.winner", { names: listed(winners.map(namesApart(lines))) })),
      ),
    ];
  }

  async #readBlocks() {
    const reader = this.#blocksOf;
    try {
      const blocks = reader ? await loadAll("/me/blocks") : [];
      if (reader !== this.#blocksOf) return;
      this.tournament.blocked = new Set(blocks.map(({ player }) => player.id));
      this.tournament.onchange();
    } catch (problem) {
      // The server refuses a blocked partner in any case.
      if (!(problem instanceof Problem)) throw problem;
    }
  }

  async #lookForTable() {
    const { tournament } = this;
    if (!tournament.summary) return;
    try {
      const tables = tournament.entered ? await ownTables() : [];
      const table = tables.find((game) => game.tournament === tournament.id);
      if (table?.id !== this.entry.table?.id) {
        this.entry.table = table;
        tournament.onchange();
      }
      await goIfAwaited(tables);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      this.#lookedAt = "";
    }
  }
}
