// The player's own notices, from /me/stream.

import { account, client } from "./api.js";
import { button, h } from "./dom.js";
import { fullName } from "./names.js";
import { playAddress } from "./shell.js";
import { tournamentAddress } from "./summons.js";
import { t } from "./words.js";

/** @typedef {Api["Notice"]} Notice */

const HEARD = "okey.notices";
const MOST_NEWS = 3;

/** What to tell the player, if anything. @param {Notice} notice */
function sentenceFor(notice) {
  switch (notice.type) {
    case "declined":
      return notice.player ? t("news.declined", { name: fullName(notice.player) }) : t("news.declined_unnamed");
    case "removed":
      return t(notice.ban ? "news.banned" : "news.removed");
    case "host_changed":
      return notice.host === account()?.player.id && t("news.hosting");
    case "invited":
    case "friend_request":
    case "friend_accepted":
      return notice.from && t(`news.${notice.type}`, { name: fullName(notice.from) });
    case "snapshot":
      return notice.friend_requests > 0 && t("news.friend_requests", { count: notice.friend_requests });
    case "partner_wanted":
      return notice.from && t("tournament.wanted_by", { name: fullName(notice.from) });
    case "entry_ended":
      return t(`tournament.news.${notice.why}`);
    case "tournament_ended":
      return t(`tournament.news.${notice.status}`);
    default:
      return null;
  }
}

/** A link to what the notice is about, unless the player is there. @param {Notice} notice @param {string} [here] */
function drawLink(notice, here) {
  if ("game" in notice) {
    const elsewhere = notice.game !== here && notice.type !== "removed";
    return elsewhere && h("a", { href: playAddress(notice.game) }, t("news.go"));
  }
  if ("tournament" in notice) {
    const href = tournamentAddress(notice.tournament);
    return href !== location.pathname && h("a", { href }, t("tournament.news.go"));
  }
  return h("a", { href: "/#/friends" }, t("nav.friends"));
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
   * @param {Notice["type"][]} [shown] the types that the page shows in its own lists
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
        const sentence = !this.#shown.includes(notice.type) && sentenceFor(notice);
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
      return h(
        "p",
        h("span", item.sentence, " ", drawLink(item, here)),
        button(".quiet", "×", dismiss, { "aria-label": t("close") }),
      );
    });
    return h(".inbox", { role: "status" }, lines);
  }
}
