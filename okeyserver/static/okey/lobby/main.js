// @ts-nocheck
// The lobby, /. What follows the # chooses the section.

import { h, patch } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { drawBar, drawDeadEnd, page } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { drawHome } from "./home.js";
import { drawHow } from "./how.js";
import { drawLeaderboard } from "./leaderboard.js";
import { drawPlayer } from "./player.js";

const SECTIONS = new Map(Object.entries({ leaderboard: drawLeaderboard, player: drawPlayer, how: drawHow }));
let visit;

function drawLinks() {
  const link = (name) =>
    h("a.button.quiet", { href: `#/${name}`, "aria-current": location.hash.startsWith(`#/${name}`) }, t(`nav.${name}`));
  drawBar(link("how"), link("leaderboard"));
}

/** A section calls `show` whenever it has something new, and stops its own work once `signal` aborts. */
function route() {
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = location.hash.slice(2).split("?");
  const [name, id] = path.split("/");
  const show = (...content) => signal.aborted || patch(page, h(".lobby", { "data-key": path }, content));
  const draw = SECTIONS.get(name) ?? drawHome;
  drawLinks();
  trying(
    draw,
    (problem) => signal.aborted || drawDeadEnd(problem.message),
  )({ show, signal, id, query: Object.fromEntries(new URLSearchParams(query)) });
}

addEventListener("hashchange", route);
addEventListener("account", drawLinks);
// Coming back from a table may restore this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && route());
route();
