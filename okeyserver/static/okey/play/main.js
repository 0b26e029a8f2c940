// @ts-nocheck
// The table, /play/{id}.

import { button, h, patch } from "../lib/dom.js";
import { speak, toast, trying } from "../lib/notices.js";
import { codeInAddress, drawBar, drawDeadEnd, gameId, page } from "../lib/shell.js";
import { t, variantName } from "../lib/words.js";
import { drawBoard, drawHand } from "../table/board.js";
import { showFlight } from "../table/flight.js";
import { narrate } from "../table/narrate.js";
import { drawActions, pressKey, prompt } from "./actions.js";
import { drawEnding, openLastRound, watchForRematch } from "./ending.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { openMenu } from "./menu.js";
import { drawRack, feltParts } from "./rack.js";
import { clack, clink } from "./sound.js";
import { drawWaitingRoom } from "./waiting.js";

const TICK_MS = 250;
const HURRY_SECONDS = 5;
const ANNOUNCED = ["indicator_shown", "fined", "pile_refilled", "okey_swapped", "control_changed"];

const game = new Game(gameId(), codeInAddress());
const hand = new Hand(game);
const isMyTurn = () => game.view.you && game.view.round?.turn === game.view.you.seat;
let wasMyTurn = false;

function draw() {
  const { view } = game;
  drawBar(
    h(
      "span.about",
      variantName(view.variant),
      view.round && ` · ${t("round", view.round)}`,
      view.rated && ` · ${t("rated")}`,
    ),
    view.last_round && !game.over && button(".quiet", t("menu.last_round"), () => openLastRound(game)),
    button(".quiet", t("menu"), () => openMenu(game)),
  );
  document.title = isMyTurn() ? `● ${t("your_turn")} · Okey` : "Okey";
  if (isMyTurn() && !wasMyTurn) clink();
  wasMyTurn = isMyTurn();
  if (view.round) patch(page, drawTable());
  else if (game.over) drawDeadEnd(t("waiting.cancelled"));
  else patch(page, drawWaitingRoom(game));
}

function drawTable() {
  const { view } = game;
  const clock = view.round.deadline && h("span.clock", clockFace());
  const parts = { bottom: view.you?.seat ?? 0, clock, cover: drawEnding(game), ...(view.you && feltParts(hand)) };
  return h(
    ".table",
    drawBoard(view, parts),
    drawPrompt(),
    view.you ? [drawRack(hand), !game.over && drawActions(hand)] : drawHand(view, 0),
  );
}

function drawPrompt() {
  const { view } = game;
  if (!game.connected && !game.over) return h("p.prompt.warning", { role: "status" }, t("prompt.reconnecting"));
  if (view.you && view.seats[view.you.seat].away && !game.over) {
    return h(
      "p.prompt.warning",
      t("prompt.away"),
      button(
        ".gold",
        t("action.resume"),
        trying(() => game.command("resume")),
      ),
    );
  }
  return h("p.prompt", { role: "status", class: { mine: isMyTurn() } }, prompt(hand));
}

function clockFace() {
  const left = game.secondsLeft();
  const seconds = Math.ceil(left);
  const text = seconds < 100 ? seconds : new Date(seconds * 1000 - 1).toISOString().slice(seconds > 3600 ? 11 : 14, 19);
  return [
    h("progress", {
      max: game.view.turn_seconds,
      value: left,
      class: { hurry: left < HURRY_SECONDS },
      "aria-label": t("clock"),
    }),
    h("b", text),
  ];
}

function tick() {
  for (const clock of page.querySelectorAll(".clock")) patch(clock, clockFace());
  for (const count of page.querySelectorAll(".seconds")) patch(count, Math.ceil(game.secondsLeft()));
}

function announce(event) {
  const { view } = game;
  if (!view.round) return;
  const sentence = narrate(view, event);
  if (ANNOUNCED.includes(event.type) || (event.auto && event.seat === view.you?.seat)) toast(sentence);
  else if (sentence) speak(sentence);
  if (event.type === "tile_discarded") clack();
  if (event.seat !== view.you?.seat) showFlight(view, event);
}

drawBar();
game.ongone = (problem) => drawDeadEnd(problem.message);
await trying(async () => {
  Object.assign(game, { onchange: draw, onevent: announce });
  await game.open();
  setInterval(tick, TICK_MS);
  watchForRematch(game);
  addEventListener("account", () => game.refresh());
  addEventListener("keydown", (event) => game.view.you && game.view.status === "playing" && pressKey(hand, event));
}, game.ongone)();
