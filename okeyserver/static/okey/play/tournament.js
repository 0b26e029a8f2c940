// A tournament's table: the way back to the standings when its match ends, and on to the next table.

import { button, h } from "../lib/dom.js";
import { go } from "../lib/navigation.js";
import { awaitTable, noteVisit, tournamentAddress } from "../lib/summons.js";
import { t } from "../lib/words.js";

const RESULT_SECONDS = 8;
// The next stage's clock may be running already, so its table cuts the result short.
const LEAST_RESULT_SECONDS = 4;

/** @param {import("./game.js").Game} game */
export function standingsAddress({ view, code }) {
  // A player's own code is the table's, and they need none. A spectator's may be the tournament's.
  return tournamentAddress(view.tournament ?? "", view.you ? null : code);
}

export class WayBack {
  /** Seconds until the page goes to the standings, while it counts. @type {number | null} */
  #left = null;
  #timer = 0;
  #playing = false;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
  }

  /** Call it once, when the game has been opened. */
  start() {
    const { id, view, over } = this.game;
    if (view.you) noteVisit(id);
    this.#playing = Boolean(view.you) && !over;
    if (!this.#playing) awaitTable();
  }

  /** The buttons for the match's result. Only one who saw the match end is taken away from it. */
  draw() {
    if (this.game.over && this.#playing) this.#countDown();
    const href = standingsAddress(this.game);
    return [
      this.#left !== null && h("p.soft.way-back", t("tournament.returning", { seconds: this.#left })),
      h("a.button.primary", { href }, t("tournament.tab.standings")),
      this.#left !== null && button("", t("leaving.stay"), () => this.#stay()),
    ];
  }

  #countDown() {
    this.#playing = false;
    let left = RESULT_SECONDS;
    this.#left = left;
    setTimeout(awaitTable, LEAST_RESULT_SECONDS * 1000);
    this.#timer = setInterval(() => {
      left -= 1;
      this.#left = left;
      if (left > 0) return this.game.onchange();
      this.#stay();
      go(standingsAddress(this.game));
    }, 1000);
  }

  #stay() {
    clearInterval(this.#timer);
    this.#left = null;
    this.game.onchange();
  }
}
