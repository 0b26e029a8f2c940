// The table once tiles have been dealt: the bar, the felt, the prompt, the rack and its buttons.

import { button, byId, h, patch } from "../lib/dom.js";
import { speak, toast, trying } from "../lib/notices.js";
import { drawBar } from "../lib/shell.js";
import { t, variantName } from "../lib/words.js";
import { drawBoard, drawHand } from "../table/board.js";
import { showFlight } from "../table/flight.js";
import { narrate } from "../table/narrate.js";
import { drawActions, pressKey, prompt } from "./actions.js";
import { drawClock, runClocks } from "./clock.js";
import { drawEnding, openLastRound, watchForRematch } from "./ending.js";
import { Hand } from "./hand.js";
import { openMenu } from "./menu.js";
import { drawRack, feltParts } from "./rack.js";
import { clack, clink } from "./sound.js";

const ANNOUNCED = ["indicator_shown", "fined", "pile_refilled", "okey_swapped", "control_changed"];

export class Table {
  #wasMyTurn = false;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.hand = new Hand(game);
  }

  get view() {
    return /** @type {Dealt} */ (/** @type {unknown} */ (this.game.view));
  }

  /** Call it once, when the game has been opened. */
  start() {
    runClocks(this.game);
    watchForRematch(this.game);
    addEventListener(
      "keydown",
      (event) => this.view.you && this.view.status === "playing" && pressKey(this.hand, event),
    );
  }

  draw() {
    const { game, hand, view } = this;
    const myTurn = view.round.turn === view.you?.seat;
    document.title = myTurn ? `● ${t("your_turn")} · Okey` : "Okey";
    if (myTurn && !this.#wasMyTurn) clink();
    this.#wasMyTurn = myTurn;
    drawBar(
      h("span.about", variantName(view.variant), ` · ${t("round", view.round)}`, view.rated && ` · ${t("rated")}`),
      view.last_round && !game.over && button(".quiet", t("menu.last_round"), () => openLastRound(game)),
      button(".quiet", t("menu"), () => openMenu(game)),
    );
    const parts = { bottom: view.you?.seat ?? 0, clock: drawClock(game), cover: drawEnding(game) };
    patch(
      byId("page"),
      h(
        ".table",
        drawBoard(view, { ...parts, ...(view.you && feltParts(hand)) }),
        this.#drawPrompt(myTurn),
        view.you ? [drawRack(hand), !game.over && drawActions(hand)] : drawHand(view, 0),
      ),
    );
  }

  /** @param {boolean} mine */
  #drawPrompt(mine) {
    const { game, view } = this;
    if (!game.connected && !game.over) return h("p.prompt.warning", { role: "status" }, t("prompt.reconnecting"));
    if (view.you && view.seats[view.you.seat].away && !game.over) {
      const resume = trying(() => game.command("resume"));
      return h("p.prompt.warning", t("prompt.away"), button(".gold", t("action.resume"), resume));
    }
    return h("p.prompt", { role: "status", class: { mine } }, prompt(this.hand));
  }

  /** @param {GameEvent} event */
  announce(event) {
    const { view } = this;
    if (!view.round) return;
    const sentence = narrate(view, event);
    const mine = "seat" in event && event.seat === view.you?.seat;
    if (ANNOUNCED.includes(event.type) || (event.auto && mine)) toast(sentence);
    else if (sentence) speak(sentence);
    if (event.type === "tile_discarded") clack();
    if (!mine) showFlight(view, event);
  }
}
