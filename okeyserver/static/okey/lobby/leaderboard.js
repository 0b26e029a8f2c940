// @ts-nocheck
// Each variant's players by rating.

import { account, get } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { drawTabs, variantChoices } from "./variants.js";

export const playerLink = ({ id, name }) => h("a", { href: `#/player/${id}` }, h("bdi", name));
export const ratingText = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

export async function drawLeaderboard({ show, query: { variant = "classic" } }) {
  const leaders = [];
  async function load(query) {
    const { results, next } = await get("/leaderboard", query);
    leaders.push(...results);
    const more =
      next &&
      button(
        "",
        t("ladder.more"),
        trying(() => load(Object.fromEntries(new URL(next).searchParams))),
      );
    show(
      h(
        "article.paper",
        h("h1", t("nav.leaderboard")),
        drawTabs("#/leaderboard", { variant }, "variant", variantChoices()),
        leaders.length ? drawLadder(leaders) : h("p.soft", t("ladder.empty")),
        h(".row.foot", more, leaders.some((leader) => leader.provisional) && h("small.soft", t("ladder.provisional"))),
      ),
    );
  }
  await load({ variant });
}

function drawLadder(leaders) {
  const row = (leader) =>
    h(
      "tr",
      { class: { me: leader.player.id === account()?.player.id } },
      h("td", leader.rank),
      h("td", playerLink(leader.player)),
      h("td", h("b", ratingText(leader))),
      h("td", leader.games),
    );
  const heads = ["#", t("ladder.player"), t("ladder.rating"), t("player.matches")];
  return h(
    "table.ladder",
    h(
      "thead",
      h(
        "tr",
        heads.map((head) => h("th", head)),
      ),
    ),
    h("tbody", leaders.map(row)),
  );
}
