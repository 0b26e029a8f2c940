// The player's own notices, from /me/stream.

import { account, client } from "./api.js";
import { button, h } from "./dom.js";
import { fullName } from "./names.js";
import { playAddress } from "./shell.js";
import { tournamentAddress } from "./summons.js";
import { t } from "./words.js";

/** @typedef {{type: string, seq: number, game?: string, tournament?: string, player?: Api["PlayerName"], from?: Api["PlayerName"], host?: string, ban?: boolean, friend_requests?: number}} Notice */

const HEARD = "okey.notices";
const MOST_NEWS = 3;

/** What to tell the player. @param {Notice} notice */
function sentenceFor({ type, player, from, host, ban, friend_requests: count }) {
  if (type === "declined") return player ? t("news.declined", { name: fullName(player) }) : t("news.declined_unnamed");
  if (type === "removed") return t(ban ? "news.banned" : "news.removed");
  if (type === "host_changed" && host === account()?.player.id) return t("news.hosting");
  if (from && ["invited", "friend_request", "friend_accepted"].includes(type))
    return t(`news.${type}`, { name: fullName(from) });
  return count ? t("news.friend_requests", { count }) : null;
}

/** @param {Notice & {why?: string, status?: string}} notice */
function tournamentNews({ type, from, why, status }) {
  if (type === "partner_wanted" && from) return t("tournament.wanted_by", { name: fullName(from) });
  return ["entry_ended", "tournament_ended"].includes(type) ? t(`tournament.news.${why ?? status}`) : null;
}

/** @param {string} [id] */
function drawTournamentLink(id) {
  const href = id && tournamentAddress(id);
  return href && href !== location.pathname && h("a", { href }, t("tournament.news.go"));
}

export class Inbox {
  /** @type {(Notice & {sentence: string})[]} */
  news = [];
  #stop = () => {};
  #onchange;
  #shown;

  /**
   * Listens until `signal` aborts. It goes on from the last notice that this browser heard, so none is missed.
   * @param {(notice?: Notice) => void} onchange
   * @param {AbortSignal} signal
   * @param {string[]} [shown] the types that the page shows in its own lists
   */
  constructor(onchange, signal, shown = ["invited"]) {
    this.#shown = shown;
    this.#onchange = onchange;
    addEventListener("account", () => this.#listen(), { signal });
    document.addEventListener("visibilitychange", () => this.#listen(), { signal });
    signal.addEventListener("abort", () => this.#stop());
    if (!signal.aborted) this.#listen();
  }

  #listen() {
    this.#stop();
    const me = account()?.player.id;
    // A browser has only six connections for all the tabs of a plain HTTP site.
    if (!me || document.hidden) return;
    this.#stop = client.follow("/me/stream", {
      after: JSON.parse(localStorage.getItem(HEARD) ?? "{}")[me],
      onevent: (/** @type {Notice} */ notice) => {
        localStorage.setItem(HEARD, JSON.stringify({ [me]: notice.seq }));
        const sentence = !this.#shown.includes(notice.type) && (sentenceFor(notice) ?? tournamentNews(notice));
        if (sentence) this.news = [...this.news, { ...notice, sentence }].slice(-MOST_NEWS);
        this.#onchange(notice);
      },
    });
  }

  /** The news stays until it is dismissed. @param {string} [here] the game whose page this is */
  draw(here) {
    const lines = this.news.map((item) => {
      const dismiss = () => {
        this.news = this.news.filter((other) => other !== item);
        this.#onchange();
      };
      const elsewhere = item.game !== here && item.type !== "removed" && item.game;
      const table = elsewhere && h("a", { href: playAddress(elsewhere) }, t("news.go"));
      const friends = /^(snapshot|friend_)/.test(item.type) && h("a", { href: "/#/friends" }, t("nav.friends"));
      return h(
        "p",
        h("span", item.sentence, " ", table || friends || drawTournamentLink(item.tournament)),
        button(".quiet", "×", dismiss, { "aria-label": t("close") }),
      );
    });
    return h(".inbox", { role: "status" }, lines);
  }
}
