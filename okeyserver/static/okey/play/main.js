// The table, /play/{id}: its waiting room, and then the game.

import { trying } from "../lib/notices.js";
import { codeInAddress, drawBar, drawFailure, gameId, playAddress } from "../lib/shell.js";
import { Chat } from "./chat.js";
import { Game } from "./game.js";
import { Table } from "./table.js";
import { WaitingRoom } from "./waiting.js";

const game = new Game(gameId(), codeInAddress());
const chat = new Chat(game);
const table = new Table(game, chat);
/** @type {WaitingRoom | undefined} */
let room;

function draw() {
  // People share whatever is in the address bar, so it holds a code that works for others.
  if (game.code !== codeInAddress()) history.replaceState(null, "", playAddress(game.id, game.code));
  if (game.gone || game.view.round) room?.close();
  if (game.gone) return drawFailure(game.gone);
  if (game.view.round) return table.draw();
  room ??= new WaitingRoom(game, chat);
  room.draw();
}

drawBar();
await trying(async () => {
  game.onchange = draw;
  game.onevent = (event) => table.announce(event);
  await game.open();
  table.start();
  addEventListener("account", () => {
    game.listen();
    game.refresh();
  });
}, drawFailure)();
