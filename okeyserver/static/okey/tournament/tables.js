// Who sits at which table of a stage, and the way to watch or replay each.

import { account, address } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { drawName } from "../lib/names.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { figure } from "./sides.js";

/** @import { Tournament } from "./tournament.js" */
/** @typedef {Api["TableView"]} Table */

/** @param {Table} table */
export const isOwnTable = ({ players }) => players.includes(account()?.player.id ?? "");

/** @param {Tournament} tournament @param {Table[]} tables */
export function drawTables(tournament, tables) {
  const card = (/** @type {Table} */ table) =>
    h(
      "li",
      { "data-key": table.game, class: { me: isOwnTable(table) } },
      h("header", h("h3", t("tournament.table", table)), drawWayIn(tournament, table)),
      h(
        "ol",
        // Partners sit opposite, and are listed together.
        (tournament.teams ? [0, 2, 1, 3] : [0, 1, 2, 3]).map((seat) => drawSeat(tournament, table, seat)),
      ),
    );
  return [
    tables.some(({ status }) => status === "sealed") && h("p.soft", t("tournament.sealed.about")),
    h("ul.tables", { class: { teams: tournament.teams } }, tables.map(card)),
  ];
}

/** @param {Tournament} tournament @param {Table} table @param {number} seat */
function drawSeat({ lines }, { players, stage }, seat) {
  const line = lines.get(players[seat] ?? "");
  if (!line) return h("li.soft", t("tournament.bot", { name: t(`bot.name.${seat}`) }));
  const points = line.by_stage[stage - 1];
  return h("li", drawName(line.player), points != null && h("b", figure(points)));
}

/** @param {Tournament} tournament @param {Table} table */
function drawWayIn({ code, summary }, table) {
  const own = isOwnTable(table);
  if (table.status === "sealed" && !own) return h("span.tag", t("tournament.sealed"));
  const ended = table.status === "ended";
  const way = t(ended ? (summary.duplicate ? "tournament.compare" : "games.replay") : own ? "news.go" : "games.watch");
  const href = ended ? address(`/replay/${table.game}`, { code }) : playAddress(table.game, code);
  return h("a.button", { href, "aria-label": `${way}: ${t("tournament.table", table)}` }, way);
}
