// @ts-nocheck
// The lobby's front: ways to start, games to resume, and games to watch.

import { account, get, needAccount, post, randomHex } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { field, form, openDialog, trying } from "../lib/notices.js";
import { recordOpener } from "../lib/records.js";
import { playAddress } from "../lib/shell.js";
import { t, variantName } from "../lib/words.js";
import { drawTile } from "../table/tile.js";
import { drawGames } from "./games.js";
import { openMatchmaking } from "./matchmaking.js";
import { openNewGame, startGame } from "./new-game.js";
import { VARIANTS } from "./variants.js";

const REFRESH_MS = 15000;
const SHOWN = 6;
const STATUSES = ["waiting", "playing", "finished"];
const SHOWCASE = [
  ["R5", "R6", "R7"],
  ["Y11", "K11", "B11", "R11"],
  ["B1", "B2", "K8", "B4"],
  ["Y12", "Y13", "Y1"],
];
const EMBLEMS = {
  classic: ["R7", "R8", "R9"],
  101: ["K10", "B1"],
  partnership: ["B7", "B7"],
  canak: ["Y13", "K8"],
  casual: ["J"],
};
const SHOWCASE_VIEW = { round: { okey: "K8" }, rules: {} };

const emblem = (tiles) =>
  h(
    "span.set",
    tiles.map((tile) => drawTile(tile, SHOWCASE_VIEW)),
  );
const playNow = trying(() => startGame({}));

export async function drawHome({ show, signal }) {
  const draw = (lists) => show(drawHero(), lists?.unfinished, drawVariants(), lists?.others, drawFooter());
  const refresh = async () => draw(await drawLists());
  draw();
  const timer = setInterval(() => document.hidden || trying(refresh, () => {})(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await trying(refresh)();
}

function drawHero() {
  return h(
    "section.hero",
    h("h1", t("home.title")),
    h("p", t("home.about")),
    h(".showcase", { "aria-hidden": true }, SHOWCASE.map(emblem)),
    button(".gold.big", t("home.play"), playNow),
    h(
      ".row",
      button("", t("home.invite"), () => openNewGame("classic", { friends: true })),
      button("", t("home.find"), openMatchmaking),
      button("", t("home.join"), openJoin),
    ),
  );
}

function drawVariants() {
  const card = (variant) =>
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

async function drawLists() {
  const list = async (query) => (await get("/games", query)).results;
  const own = (status) => (account() ? list({ player: "me", status }) : []);
  const [myWaiting, myPlaying, myFinished, waiting, playing, finished] = await Promise.all([
    ...STATUSES.map(own),
    ...STATUSES.map((status) => list({ status })),
  ]);
  const mine = [...myPlaying, ...myWaiting];
  const notMine = (game) => ![...mine, ...myFinished].some(({ id }) => id === game.id);
  const others = [...waiting.filter(notMine).slice(0, SHOWN / 2), ...playing.filter(notMine)];
  const replays = [...myFinished, ...finished.filter(notMine)];
  return {
    unfinished: mine.length > 0 && h("section.resume.paper", h("h2", t("home.resume")), drawGames(mine, { own: true })),
    others: h(
      ".columns",
      h("section.paper", h("h2", t("home.watch")), drawGames(others.slice(0, SHOWN), { none: t("home.no_tables") })),
      h(
        "section.paper",
        h("h2", t("home.replays")),
        drawGames(replays.slice(0, SHOWN), { none: t("home.no_replays") }),
        h(".row.foot", recordOpener()),
      ),
    ),
  };
}

function openJoin() {
  const join = async ({ code }) => {
    await needAccount();
    // People paste the whole invitation as often as its code.
    const typed = code.match(/code=([\w-]+)/)?.[1] ?? code;
    location.assign(playAddress((await post("/games/join", { code: typed, entropy: randomHex() })).id));
  };
  const input = h("input", { name: "code", required: true, autocomplete: "off", autocapitalize: "characters" });
  openDialog(t("home.join"), form(t("games.join"), join, field(t("home.code"), input)));
}

function drawFooter() {
  return h("footer", t("home.api"), " ", h("a", { href: "/api/docs" }, t("home.api_docs")));
}
