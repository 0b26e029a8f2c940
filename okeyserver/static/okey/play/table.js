// The table once tiles have been dealt: the bar, the felt, the prompt, the rack and its buttons.

import { button, h, patch } from "../lib/dom.js";
import { speak } from "../lib/notices.js";
import { gameName } from "../lib/settings.js";
import { drawBar, page } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { drawBoard, drawHand } from "../table/board.js";
import { fitAll } from "../table/fit.js";
import { showFlight } from "../table/flight.js";
import { finedFor, isOpening, narrate } from "../table/narrate.js";
import { roundName } from "../table/rounds.js";
import { isYuzbir } from "../table/seats.js";
import { drawActions, pressKey } from "./actions.js";
import { drawChat, drawChatButton, drawChatNews } from "./chat-panel.js";
import { drawClock, runClocks } from "./clock.js";
import { drawEnding, openLastRound } from "./ending.js";
import { Hand } from "./hand.js";
import { openMenu, warnBeforeClosing } from "./menu.js";
import { drawPrompt } from "./prompt.js";
import { drawRack, feltParts } from "./rack.js";
import { Rematch } from "./rematch.js";
import { clack, clink } from "./sound.js";
import { WayBack } from "./tournament.js";

const NEWS_MS = 8000;
const NEWS = [
  "indicator_shown",
  "fined",
  "pile_refilled",
  "okey_swapped",
  "tile_returned",
  "control_changed",
  "pause_ended",
];

export class Table {
  #wasMyTurn = false;
  /** The latest event that is worth telling. It is worded at each drawing, as the view may be behind it. @type {GameEvent | null} */
  #news = null;
  #newsTimer = 0;

  /** @param {import("./game.js").Game} game @param {import("./chat.js").Chat} chat */
  constructor(game, chat) {
    this.game = game;
    this.chat = chat;
    this.hand = new Hand(game);
    this.rematch = new Rematch(game);
    this.wayBack = new WayBack(game);
  }

  /** @returns {Dealt} */
  get view() {
    return this.hand.view;
  }

  /** Call it once, when the game has been opened. */
  start() {
    runClocks(this.game);
    warnBeforeClosing(this.game);
    if (this.view.tournament) this.wayBack.start();
    else this.rematch.watch();
    addEventListener("keydown", (event) => {
      if (this.view.you && this.view.status === "playing") pressKey(this.hand, event);
    });
  }

  draw() {
    const { chat, game, hand, view } = this;
    hand.catchUp();
    this.#callMyTurn();
    this.#drawBar();
    const news = this.#news?.round === view.round.number ? this.#news : null;
    const parts = {
      bottom: view.you?.seat ?? 0,
      clock: drawClock(game),
      lit: [...hand.meldsAtIssue, ...finedFor(news)],
      ...(view.you && feltParts(hand)),
    };
    const ending = drawEnding(hand, (view.tournament ? this.wayBack : this.rematch).draw());
    const table = h(
      ".table",
      { class: { yuzbir: isYuzbir(view) } },
      drawBoard(view, parts),
      drawPrompt(hand, news ? narrate(view, news) : "", drawChatNews(chat)),
      view.you ? [drawRack(hand), !game.over && drawActions(hand)] : drawHand(view, 0),
      ending && h(".cover", ending),
    );
    patch(page, table, chat.prepare() && chat.open && drawChat(chat));
    fitAll();
  }

  #callMyTurn() {
    const myTurn = !this.view.paused && this.view.round.turn === this.view.you?.seat;
    document.title = myTurn ? `● ${t("your_turn")} · Okey` : "Okey";
    if (myTurn && !this.#wasMyTurn) clink();
    this.#wasMyTurn = myTurn;
  }

  #drawBar() {
    const { game, view } = this;
    const kind = [gameName(view), view.rated && t("rated"), view.tournament && t("tournament")]
      .filter(Boolean)
      .join(" · ");
    drawBar(
      h("span.about", h("span.kind", `${kind} · `), roundName(view)),
      view.last_round && !game.over && button(".quiet.last-round", t("menu.last_round"), () => openLastRound(game)),
      game.hasChat && drawChatButton(this.chat),
      button(".quiet.menu", t("menu"), () => openMenu(this.hand)),
    );
  }

  /** @param {GameEvent} event */
  announce(event) {
    const { view } = this;
    if (!view.round) return;
    const mine = "seat" in event && event.seat === view.you?.seat;
    const opens = event.type === "tiles_melded" && isOpening(view, event);
    if (NEWS.includes(event.type) || opens || (event.auto && mine)) this.#tell(event);
    else if (narrate(view, event)) speak(narrate(view, event));
    if (event.type === "tile_discarded") clack();
    if (!mine) showFlight(view, event);
  }

  /** @param {GameEvent | null} event */
  #tell(event) {
    this.#news = event;
    clearTimeout(this.#newsTimer);
    if (event) this.#newsTimer = setTimeout(() => this.#tell(null), NEWS_MS);
    this.game.onchange();
  }
}
