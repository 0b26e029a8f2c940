// The list of entrants, which becomes the standings at the start.

import { button, h } from "../lib/dom.js";
import { fullName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { joinWith, mayPairWith } from "./entry.js";
import { remove } from "./organiser.js";
import { drawClimb, drawSide, figure, isOwn } from "./sides.js";

/** @import { Side } from "./sides.js" */
/** @import { Tournament } from "./tournament.js" */

/** @param {Tournament} tournament @param {Side[]} sides */
export function drawEntrants(tournament, sides) {
  const row = (/** @type {Side} */ side) =>
    h(
      "li",
      { "data-key": side.player.id, class: { me: isOwn(side) } },
      drawWho(tournament, side),
      drawRemove(tournament, side),
    );
  return h("ul.entrants", sides.map(row));
}

/** @param {Tournament} tournament @param {Side[]} sides */
export function drawStandings(tournament, sides) {
  const { stage, status } = tournament.summary;
  const stages = Array.from({ length: stage }, (_, place) => place + 1);
  const removing = tournament.organising && !tournament.over;
  /** @param {string} selector @param {Content} short @param {string} long */
  const head = (selector, short, long) =>
    h(
      `th${selector}`,
      { scope: "col" },
      h("span", { "aria-hidden": true, title: long }, short),
      h("span.unseen", long),
    );
  const row = (/** @type {Side} */ side) =>
    h(
      "tr",
      { "data-key": side.player.id, class: { me: isOwn(side) } },
      h("td.rank", drawRank(side, status === "finished")),
      h("th", { scope: "row" }, drawWho(tournament, side, drawClimb(side))),
      h("td.points", figure(side.points)),
      h("td.score", figure(side.score, "exceptZero")),
      stages.map((number) => h("td.stage", drawMark(side, number))),
      removing && h("td.removing", drawRemove(tournament, side)),
    );
  const heads = [
    head(".rank", "#", t("tournament.place")),
    h("th", { scope: "col" }, t(tournament.teams ? "tournament.pair" : "ladder.player")),
    h("th.points", { scope: "col" }, t("tournament.points")),
    h("th.score", { scope: "col" }, t("tournament.score")),
    stages.map((stage) => head(".stage", t("tournament.stage.short", { stage }), t("tournament.stage", { stage }))),
    removing && head(".removing", "", t("waiting.remove")),
  ];
  const label = t("tournament.tab.standings");
  return h(
    ".scroller",
    { role: "region", tabindex: 0, "aria-label": label },
    h("table.standings", h("thead", h("tr", heads)), h("tbody", sides.map(row))),
  );
}

/** Nobody has a place before a match of theirs has been counted. @param {Side} side @param {boolean} final */
export function drawRank({ rank, played }, final) {
  return h("span.place", { "data-medal": final && played > 0 && rank <= 3 && rank }, played ? rank : "–");
}

/** @param {Side} side @param {number} stage */
function drawMark({ by_stage: points, forfeits }, stage) {
  const mark = points[stage - 1];
  if (!forfeits.includes(stage)) return mark == null ? "" : figure(mark);
  const label = t("games.forfeit");
  return h("span.forfeit", { role: "img", "aria-label": label, title: label }, t("tournament.forfeit.short"));
}

/** @param {Tournament} tournament @param {Side} side @param {Content} [climb] */
function drawWho(tournament, side, climb) {
  const { state, player } = side;
  const label = t("tournament.pair_with", { name: fullName(player) });
  return h(
    ".who-is",
    h("span", drawSide(side)),
    climb,
    state !== "entered" && h("span.tag", t(`tournament.state.${state}`)),
    mayPairWith(tournament, side) &&
      button(".link", t("tournament.pair_up"), () => joinWith(tournament, player.id), { "aria-label": label }),
  );
}

/** @param {Tournament} tournament @param {Side} side */
function drawRemove(tournament, side) {
  if (!tournament.organising || tournament.over || ["removed", "eliminated"].includes(side.state)) return null;
  const label = t("tournament.remove", { name: side.players.map(fullName).join(" & ") });
  return button(".quiet.remove", "×", () => remove(tournament, side.players), { "aria-label": label, title: label });
}
