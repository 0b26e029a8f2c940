// The lobby's front: ways to start, games to resume, and games to watch.

import { openAccount } from "../lib/account.js";
import { account, Problem } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { Inbox } from "../lib/inbox.js";
import { trying } from "../lib/notices.js";
import { drawTerms, takesNewcomers } from "../lib/operator.js";
import { drawFailure } from "../lib/shell.js";
import { t, variantName } from "../lib/words.js";
import { drawSet } from "../table/tile.js";
import { openJoin } from "./joining.js";
import { Lists } from "./lists.js";
import { openMatchmaking } from "./matchmaking.js";
import { openNewGame, startGame } from "./new-game.js";
import { EMBLEMS, VARIANTS } from "./variants.js";

const REFRESH_MS = 15_000;
const SHOWCASE = ["R5 R6 R7", "Y11 K11 B11 R11", "B1 B2 K8 B4", "Y12 Y13 Y1"];
const SHOWCASE_VIEW = { round: { okey: "K8" }, rules: {} };

/** @param {string} tiles */
const emblem = (tiles) => drawSet(tiles.split(" "), SHOWCASE_VIEW);
const mayPlay = () => Boolean(account()) || takesNewcomers();
const playNow = trying(() => startGame({}));

/** @param {Visit} visit */
export async function drawHome({ show, signal }) {
  let banned = false;
  const draw = () => {
    if (banned) return;
    const offers = [mayPlay() && drawVariants(), lists.tournaments.draw(mayPlay())];
    if (lists.tournaments.pressing) offers.reverse();
    show(inbox.draw(), drawHero(), lists.drawOwn(), offers, lists.drawOthers(), drawFooter());
  };
  const lists = new Lists(draw);
  // Any other failure is left to the next reading.
  const refresh = () =>
    lists.refresh().catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      banned = problem.code === "banned";
      if (banned && !signal.aborted) drawFailure(problem);
    });
  const inbox = new Inbox((notice) => {
    draw();
    if (notice && notice.type !== "your_turn") refresh();
  }, signal);
  draw();
  addEventListener("operator", draw, { signal });
  // A block declines invitations.
  addEventListener("ties", refresh, { signal });
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await refresh();
}

function drawHero() {
  return h(
    "section.hero",
    h("h1", t("home.title")),
    h("p", t("home.about")),
    h(".showcase", { "aria-hidden": true }, SHOWCASE.map(emblem)),
    mayPlay()
      ? drawWaysToStart()
      : [h("p", t("account.closed")), button(".gold.big", t("account.log_in"), openAccount)],
    !account() && drawTerms(),
  );
}

function drawWaysToStart() {
  return [
    button(".gold.big", t("home.play"), playNow),
    h(
      ".row",
      button("", t("home.invite"), () => openNewGame("classic", { friends: true })),
      button("", t("home.find"), openMatchmaking),
      button("", t("home.join"), openJoin),
    ),
  ];
}

function drawVariants() {
  const card = (/** @type {string} */ variant) =>
    button(
      ".paper.variant",
      [
        h("span.emblem", { "aria-hidden": true }, emblem(EMBLEMS[variant])),
        h("b", variantName(variant)),
        h("small", t(`variant.${variant}.about`)),
      ],
      () => openNewGame(variant),
    );
  return h("section.variants", h("h2", t("home.variants")), VARIANTS.map(card));
}

function drawFooter() {
  return h("footer", t("home.api"), " ", h("a", { href: "/api/docs" }, t("home.api_docs")));
}
