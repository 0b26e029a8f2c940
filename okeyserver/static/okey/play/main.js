// @ts-nocheck
// The table, /play/{id}.

import { button, h, patch } from "../lib/dom.js";
import { trying } from "../lib/notices.js";
import { codeInAddress, drawBar, drawDeadEnd, gameId, page } from "../lib/shell.js";
import { t, variantName } from "../lib/words.js";
import { Game } from "./game.js";
import { openMenu } from "./menu.js";
import { Table } from "./table.js";
import { drawWaitingRoom } from "./waiting.js";

const game = new Game(gameId(), codeInAddress());
const table = new Table(game);

function draw() {
  const { view } = game;
  if (view.round) return table.draw();
  drawBar(
    h("span.about", variantName(view.variant), view.rated && ` · ${t("rated")}`),
    button(".quiet", t("menu"), () => openMenu(game)),
  );
  if (game.over) drawDeadEnd(t("waiting.cancelled"));
  else patch(page, drawWaitingRoom(game));
}

drawBar();
game.ongone = (problem) => drawDeadEnd(problem.message);
await trying(async () => {
  Object.assign(game, { onchange: draw, onevent: (event) => table.announce(event) });
  await game.open();
  table.start();
  addEventListener("account", () => game.refresh());
}, game.ongone)();
