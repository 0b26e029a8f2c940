// A tournament, /tournaments/{id}. With ?screen=1 it fills a big screen.

import { account, address } from "../lib/api.js";
import { codeInAddress, drawBar, drawFailure } from "../lib/shell.js";
import { joinAddress } from "./invitation.js";
import { Page } from "./page.js";
import { Screen } from "./screen.js";
import { Tournament } from "./tournament.js";

const query = new URLSearchParams(location.search);
const tournament = new Tournament(location.pathname.split("/")[2], codeInAddress());
const shown = query.has("screen") ? new Screen(tournament) : new Page(tournament);

function draw() {
  if (tournament.gone) return drawFailure(tournament.gone);
  if (!tournament.summary) return;
  document.title = `${tournament.summary.name} · Okey`;
  // People share whatever is in the address bar, so it holds a code that works for others.
  if (tournament.summary.visibility === "private" && tournament.code && !codeInAddress())
    history.replaceState(null, "", address(joinAddress(tournament), Object.fromEntries(query)) + location.hash);
  shown.draw();
}

let reader = account()?.player.id;
addEventListener("account", () => {
  if (reader !== account()?.player.id && !tournament.gone) tournament.listen();
  reader = account()?.player.id;
  draw();
});
for (const change of ["operator", "resize"]) addEventListener(change, draw);
drawBar();
tournament.onchange = draw;
tournament.listen();
