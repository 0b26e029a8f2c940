// Offering a rematch, and answering someone else's offer.

import { account, get, ignoring, Problem, post, postOnce, randomHex } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { leave } from "../lib/leaving.js";
import { go } from "../lib/navigation.js";
import { trying } from "../lib/notices.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";

const LOOK_MS = 2500;
// After five minutes an offer is unlikely, so only every sixth look is made.
const EAGER_LOOKS = 120;
const LATER_EVERY = 6;

export class Rematch {
  /** The next game, if someone has set one that this player may see. @type {View | null} */
  #next = null;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
  }

  /** A game's stream ends with the game, so an offer and its withdrawal are looked for while the result is in sight. */
  watch() {
    const look = trying(
      () => this.#look(),
      () => {},
    );
    let looks = 0;
    setInterval(() => {
      if (!this.game.over || document.hidden) return;
      looks += 1;
      if (looks <= EAGER_LOOKS || looks % LATER_EVERY === 0) look();
    }, LOOK_MS);
    if (this.game.over) look();
  }

  async #look() {
    const { view, path, code } = this.game;
    if (!view.you || view.seats.filter((seat) => seat.player).length < 2) return;
    const { rematch } = await get(path, { code });
    this.#next = rematch && (await get(`/games/${rematch}`).catch(ignoring("not_found")));
    this.game.onchange();
  }

  /** The buttons for the match's result. */
  draw() {
    const next = this.#next;
    if (!this.game.view.you) return null;
    if (next?.you && next.status !== "abandoned")
      return h("a.button.primary", { href: playAddress(next.id) }, t("rematch.go"));
    const invited = next?.may_join && next.seats.some((seat) => seat.reserved_for === account()?.player.id);
    if (!invited) return button(".primary", t("rematch.offer"), this.#offer, { "data-key": "offer" });
    return [
      button(".win", t("rematch.accept"), () => this.#accept(next.id)),
      button("", t("rematch.decline"), () => this.#decline(next.id), { "data-key": "decline" }),
    ];
  }

  #offer = trying(async () => {
    try {
      await go(playAddress((await postOnce(`${this.game.path}/rematch`)).id));
    } catch (problem) {
      if (problem instanceof Problem && problem.code === "already_started") problem.message = t("rematch.missed");
      throw problem;
    }
  });

  // Asking for a rematch would set a new table if this one has just been called off.
  #accept = trying(async (/** @type {string} */ id) => {
    await post(`/games/${id}/join`, { entropy: randomHex() });
    await go(playAddress(id));
  });

  #decline = trying(async (/** @type {string} */ id) => {
    await leave(id);
    await this.#look();
  });
}
