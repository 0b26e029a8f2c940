// The lists on the lobby's front: the visitor's own games, tables to join or watch, and replays.

import { account } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { recordOpener } from "../lib/records.js";
import { t } from "../lib/words.js";
import { drawGames, hasReplay, isInvited, listOfGames } from "./games.js";
import { Tournaments } from "./tournaments.js";

/** @typedef {ReturnType<typeof listOfGames>} GameList */

const STEP = 4;
const OWN_STEP = 25;

/** @param {Listed} game */
const isOthers = (game) =>
  game.your_seat === null && !isInvited(game) && !(game.host && game.host === account()?.player.id);

export class Lists {
  #read = false;
  #reading = Promise.resolve();
  /** @type {Promise<void> | null} */
  #due = null;
  #own = {
    playing: listOfGames({ player: "me", status: "playing" }, OWN_STEP),
    waiting: listOfGames({ player: "me", status: "waiting" }, OWN_STEP),
    ended: listOfGames({ player: "me" }, STEP, hasReplay),
  };
  #others = {
    waiting: listOfGames({ status: "waiting" }, STEP, isOthers),
    playing: listOfGames({ status: "playing" }, STEP, isOthers),
    ended: listOfGames({ status: "finished" }, STEP, isOthers),
  };

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
    this.tournaments = new Tournaments(onchange);
  }

  /** Calls that come during a reading are all answered by one more. */
  refresh() {
    this.#due ??= this.#reading.then(() => {
      this.#due = null;
      return this.#readAll();
    });
    this.#reading = this.#due.catch(() => {});
    return this.#due;
  }

  async #readAll() {
    // A long list that someone is reading keeps still.
    const others = Object.values(this.#others).filter((list) => !list.expanded);
    const own = account() ? Object.values(this.#own) : [];
    await Promise.all([...own, ...others, this.tournaments].map((list) => list.refresh()));
    this.#read = true;
    this.onchange();
  }

  drawOwn() {
    if (!account()) return null;
    const { playing, waiting } = this.#own;
    const invitations = waiting.entries.filter(isInvited);
    const seats = [...playing.entries, ...waiting.entries.filter((game) => !isInvited(game))];
    /** @param {string} name @param {Listed[]} games */
    const part = (name, games) =>
      games.length > 0 && [h("h2", t(`home.${name}`)), drawGames(games, { onleft: () => this.refresh() })];
    const more = playing.drawMore(this.onchange) || waiting.drawMore(this.onchange);
    if (!invitations.length && !seats.length) return null;
    return h("section.resume.paper", part("invitations", invitations), part("resume", seats), more);
  }

  drawOthers() {
    if (!this.#read) return null;
    const { waiting, playing, ended } = this.#others;
    const tables = [this.#drawPart("waiting", waiting), this.#drawPart("playing", playing)];
    const replays = [account() && this.#drawPart("own", this.#own.ended), this.#drawPart("others", ended)];
    return h(
      ".columns",
      h("section.paper", h("h2", t("home.watch")), tables.some(Boolean) ? tables : h("p.soft", t("home.no_tables"))),
      h(
        "section.paper",
        h("h2", t("home.replays")),
        replays.some(Boolean) ? replays : h("p.soft", t("home.no_replays")),
        h(".row.foot", recordOpener()),
      ),
    );
  }

  /** @param {string} name @param {GameList} list */
  #drawPart(name, list) {
    const games = drawGames(list.entries, { player: account()?.player.id });
    const more = list.drawMore(this.onchange);
    return (games || more) && h(`.list-${name}`, h("h3", t(`home.list.${name}`)), games, more);
  }
}
