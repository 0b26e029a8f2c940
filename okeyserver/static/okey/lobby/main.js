// The lobby, /. What follows the # chooses the section.

import { drawApps } from "../apps/page.js";
import { h, patch } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { drawBar, drawFailure, page } from "../lib/shell.js";
import { awaitTable } from "../lib/summons.js";
import { t } from "../lib/words.js";
import { drawAccount } from "./account.js";
import { drawFriends } from "./friends.js";
import { drawHome } from "./home.js";
import { drawHow } from "./how.js";
import { drawLeaderboard } from "./leaderboard.js";
import { drawPlayer } from "./player.js";
import { drawConfirm, drawRecover, drawReset } from "./recovery.js";

const SECTIONS = new Map(
  Object.entries({
    account: drawAccount,
    apps: drawApps,
    friends: drawFriends,
    how: drawHow,
    leaderboard: drawLeaderboard,
    player: drawPlayer,
    confirm: drawConfirm,
    recover: drawRecover,
    reset: drawReset,
  }),
);
let visit = new AbortController();

function drawLinks() {
  const link = (/** @type {string} */ name) =>
    h("a.button.quiet", { href: `#/${name}`, "aria-current": location.hash.startsWith(`#/${name}`) }, t(`nav.${name}`));
  drawBar(link("how"), link("leaderboard"), link("friends"));
}

function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = location.hash.slice(2).split("?");
  const [name, id] = path.split("/");
  /** @type {Visit["show"]} */
  const show = (...content) => {
    if (signal.aborted) return;
    const before = page.querySelector(".lobby");
    patch(page, h(".lobby", { "data-key": path }, content));
    // Another section starts at its top, wherever the link to it was.
    if (before && !before.isConnected) scrollTo(0, 0);
  };
  const draw = SECTIONS.get(name) ?? drawHome;
  drawLinks();
  trying(
    () => draw({ show, signal, id, query: Object.fromEntries(new URLSearchParams(query)) }),
    (problem) => signal.aborted || drawFailure(problem),
  )();
}

awaitTable();
addEventListener("hashchange", route);
addEventListener("account", drawLinks);
// Coming back from a table may restore this page as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  route();
});
route();
