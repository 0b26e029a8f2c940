// Each variant's people, or its bot accounts, by rating.

import { account } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { drawName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { PagedList } from "./paging.js";
import { drawTabs, variantChoices } from "./variants.js";

const STEP = 50;

/** @param {Api["PlayerName"]} player */
export const playerLink = (player) => h("a", { href: `#/player/${player.id}` }, drawName(player));
/** @param {{rating: number, provisional: boolean}} standing */
export const ratingText = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/** @param {Visit} visit */
export async function drawLeaderboard({ show, query: { variant = "classic", bots } }) {
  const query = { variant, bots: bots === "true" ? bots : undefined };
  /** @type {PagedList<Api["Leader"]>} */
  const list = new PagedList({ path: "/leaderboard", query: { ...query, limit: STEP }, step: STEP });
  const draw = () => {
    const leaders = list.entries;
    show(
      h(
        "article.paper",
        h("h1", t("nav.leaderboard")),
        drawTabs("#/leaderboard", query, "variant", variantChoices()),
        drawTabs("#/leaderboard", query, "bots", [
          [undefined, t("player.people")],
          ["true", t("ladder.bots")],
        ]),
        query.bots && h("p.soft", t("ladder.among_bots")),
        leaders.length ? drawLadder(leaders) : h("p.soft", t(query.bots ? "ladder.no_bots" : "ladder.empty")),
        list.drawMore(draw),
        h(".row.foot", leaders.some((leader) => leader.provisional) && h("small.soft", t("ladder.provisional"))),
      ),
    );
  };
  await list.refresh();
  draw();
}

/** @param {Api["Leader"][]} leaders */
function drawLadder(leaders) {
  const rows = leaders.map((leader) =>
    h(
      "tr",
      { class: { me: leader.player.id === account()?.player.id } },
      h("td", leader.rank),
      h("td", playerLink(leader.player)),
      h("td", h("b", ratingText(leader))),
      h("td", leader.games),
    ),
  );
  const heads = ["#", t("ladder.player"), t("ladder.rating"), t("player.matches")].map((head) => h("th", head));
  return h("table.ladder", h("thead", h("tr", heads)), h("tbody", rows));
}
