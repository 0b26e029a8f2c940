// The standings for a big screen. Nothing scrolls: the leaders keep the first column, and the others take turns.

import { button, h, patch } from "../lib/dom.js";
import { page } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { counted, kindOf, progressOf } from "./describe.js";
import { drawQrCode, joinAddress } from "./invitation.js";
import { drawClimb, figure, namesApart, sidesOf } from "./sides.js";
import { drawRank } from "./standings.js";
import { isIn } from "./tournament.js";

/** @import { Side } from "./sides.js" */

const TURN_MS = 8000;
const MOST_ARRIVALS = 24;

export class Screen {
  #turn = 0;
  #paused = false;
  #timer = 0;

  /** @param {import("./tournament.js").Tournament} tournament */
  constructor(tournament) {
    this.tournament = tournament;
    document.body.classList.add("on-screen");
    addEventListener("keydown", ({ key }) => {
      if (key === "ArrowLeft" || key === "ArrowRight") this.#turnBy(key === "ArrowLeft" ? -1 : 1);
    });
    // The browser drops the lock whenever the tab is hidden, and may refuse it.
    const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
    this.#turnBy(0);
  }

  /** @param {number} by */
  #turnBy(by) {
    this.#turn += by;
    clearTimeout(this.#timer);
    if (!this.#paused) this.#timer = setTimeout(() => this.#turnBy(1), TURN_MS);
    if (this.tournament.summary) this.tournament.onchange();
  }

  draw() {
    const { tournament } = this;
    const { summary } = tournament;
    const sides = sidesOf(tournament.lines);
    const { columns, rows, turn, turns } = layOut(sides, this.#turn);
    const title = h("div", h("h1", h("bdi", summary.name)), h("p.progress", { role: "status" }, progressOf(summary)));
    const corner = summary.stage > 0 && tournament.takesEntrants && drawQrCode(tournament);
    const body = summary.stage
      ? h(".ranks", { "data-rows": rows, "data-columns": columns.length }, this.#drawColumns(columns))
      : this.#drawArrivals(sides);
    const about = h("p", kindOf(summary), " · ", counted("tournament.entrants", summary.entrant_count));
    const paging = summary.stage > 0 && turns > 1 && this.#drawPaging(turn, turns);
    patch(page, h(".screen", h("header", title, corner), body, h("footer", about, paging, this.#drawWaysOut())));
  }

  /** @param {Side[][]} columns */
  #drawColumns(columns) {
    const { summary, over } = this.tournament;
    const tables = over ? [] : (this.tournament.tables() ?? []);
    const inPlay = tables.filter(({ stage, status }) => stage === summary.stage && status !== "ended");
    const tableOf = new Map(inPlay.flatMap((table) => table.players.map((id) => [id, table])));
    const nameOf = namesApart(this.tournament.lines);
    const row = (/** @type {Side} */ side) => {
      const table = tableOf.get(side.player.id);
      return h(
        "li",
        { "data-key": side.player.id, class: { out: !isIn(side) } },
        drawRank(side, summary.status === "finished"),
        h(
          ".names",
          side.players.map((player) => h("bdi", nameOf({ players: [player] }))),
        ),
        table ? h("span.at", t("tournament.table", table)) : drawClimb(side),
        h("b", figure(side.points)),
        h("small", figure(side.score, "exceptZero")),
      );
    };
    return columns.map((sides) => h("ol", sides.map(row)));
  }

  /** Before the start: how to join, and who came last. @param {Side[]} sides */
  #drawArrivals(sides) {
    const { tournament } = this;
    const { code, takesEntrants, summary } = tournament;
    const nameOf = namesApart(tournament.lines);
    const latest = sides.slice(-MOST_ARRIVALS).reverse();
    return h(
      ".arrivals",
      takesEntrants &&
        h(
          ".joining",
          drawQrCode(tournament),
          h("p", t("tournament.screen.scan")),
          h("small", location.host, code && [" · ", h("code", code)]),
        ),
      h(
        ".arrived",
        h("h2", counted("tournament.entrants", summary.entrant_count)),
        h(
          "ul",
          latest.map((side) => h("li", { "data-key": side.player.id }, h("bdi", nameOf(side)))),
        ),
      ),
    );
  }

  /** @param {number} turn @param {number} turns */
  #drawPaging(turn, turns) {
    const pause = () => {
      this.#paused = !this.#paused;
      this.#turnBy(0);
    };
    return h(
      ".paging",
      button(".quiet", "‹", () => this.#turnBy(-1), { "aria-label": t("tournament.screen.back") }),
      h("span", `${turn + 1} / ${turns}`),
      button(".quiet", "›", () => this.#turnBy(1), { "aria-label": t("tournament.screen.on") }),
      button(".quiet", t(this.#paused ? "tournament.screen.resume" : "tournament.screen.pause"), pause),
    );
  }

  #drawWaysOut() {
    const fill = () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    return h(
      ".ways",
      document.fullscreenEnabled && button(".quiet", t("tournament.screen.fill"), fill),
      h("a.button.quiet", { href: joinAddress(this.tournament) }, t("close")),
    );
  }
}

/** The columns to show at this turn. The styles know each number of rows. @param {Side[]} sides @param {number} turned */
function layOut(sides, turned) {
  const upright = innerWidth < innerHeight;
  const across = upright || sides.length <= 8 ? 1 : sides.length <= 48 || innerWidth < 1200 ? 2 : 3;
  const rows = upright ? 16 : sides.length <= 16 || innerHeight < 480 ? 8 : 12;
  const leaders = across > 1 ? [sides.slice(0, rows)] : [];
  const others = sides.slice(leaders.length * rows);
  const turning = across - leaders.length;
  const turns = Math.max(1, Math.ceil(others.length / (turning * rows)));
  const turn = ((turned % turns) + turns) % turns;
  const column = (/** @type {number} */ place) => others.slice(place * rows, (place + 1) * rows);
  const columns = [...leaders, ...Array.from({ length: turning }, (_, place) => column(turn * turning + place))];
  return { columns, rows, turn, turns };
}
