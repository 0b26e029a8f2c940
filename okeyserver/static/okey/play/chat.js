// What has been said at this table, and what the player is about to say.

import { account, load, loadAll, postOnce } from "../lib/api.js";
import { trying } from "../lib/notices.js";
import { language, t } from "../lib/words.js";

const MOST_SHOWN = 100;
const NEWS_MS = 8000;

export class Chat {
  /** @type {Api["ChatMessage"][]} */
  messages = [];
  /** @type {Api["PhraseView"][]} */
  phrases = [];
  /** The last thing that another player said, for a few seconds. @type {Api["ChatMessage"] | null} */
  news = null;
  unread = 0;
  open = false;
  /** Where text is allowed too, whether the phrases are shown in place of its field. */
  choosing = false;
  draft = "";
  refusal = "";

  /** @type {Promise<void> | undefined} */
  #readingPhrases;
  #newest = 0;
  #newsTimer = 0;
  #drawTimer = 0;
  #arrivedAt = "";

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    game.onchat = (message) => this.#hear(message);
    // A new stream tells the whole chat again, less whoever is blocked now.
    addEventListener("ties", (event) => {
      if (/** @type {CustomEvent} */ (event).detail !== "blocks") return;
      [this.messages, this.news] = [[], null];
      game.listen();
      game.refresh();
      this.#readIfOver();
    });
  }

  /** @param {Api["ChatMessage"]} message */
  wordsOf({ text, phrase }) {
    const known = this.phrases.find(({ id }) => id === phrase);
    return text ?? (known ? this.inOwnLanguage(known) : "…");
  }

  /** @param {Api["PhraseView"]} phrase */
  inOwnLanguage({ en, tr }) {
    return language === "tr" ? tr : en;
  }

  /** Call it at each drawing. It says whether this player has a chat here. */
  prepare() {
    this.#arrivedAt ||= this.game.view.now;
    if (!this.game.hasChat) return false;
    this.#readingPhrases ??= trying(async () => {
      this.phrases = (await load("/phrases")).results;
      this.game.onchange();
    })();
    return true;
  }

  /** @param {boolean} open */
  show(open) {
    [this.open, this.unread, this.news, this.refusal] = [open, 0, null, ""];
    this.game.onchange();
    this.#readIfOver();
  }

  /** Once the chat has closed, no stream tells it. */
  #readIfOver = trying(async () => {
    if (!this.open || !this.game.over) return;
    for (const message of (await loadAll(`${this.game.path}/chat`)).slice(-MOST_SHOWN)) this.#add(message);
    this.game.onchange();
  });

  /** Whether it was said. @param {Api["NewMessage"]} message */
  async say(message) {
    let said = false;
    const send = async () => {
      this.#add(await postOnce(`${this.game.path}/chat`, message));
      [said, this.refusal] = [true, ""];
    };
    await trying(send, (problem) => {
      this.refusal = problem.code === "game_over" ? t("chat.closed") : problem.message;
    })();
    this.game.onchange();
    return said;
  }

  /** @param {Api["ChatMessage"]} message */
  #hear(message) {
    const fresh = message.id > this.#newest && Date.parse(message.at) >= Date.parse(this.#arrivedAt);
    this.#newest = Math.max(this.#newest, message.id);
    this.#add(message);
    if (fresh && !this.open && this.game.view.round && message.player.id !== account()?.player.id) {
      this.unread += 1;
      this.#tell(message);
    } else this.#drawSoon();
  }

  /** The player's own come twice: in the answer, and on the stream. @param {Api["ChatMessage"]} message */
  #add(message) {
    const others = this.messages.filter(({ id }) => id !== message.id);
    this.messages = [...others, message].sort((one, other) => one.id - other.id).slice(-MOST_SHOWN);
  }

  /** @param {Api["ChatMessage"] | null} message */
  #tell(message) {
    this.news = message;
    clearTimeout(this.#newsTimer);
    if (message) this.#newsTimer = setTimeout(() => this.#tell(null), NEWS_MS);
    this.#drawSoon();
  }

  /** A long chat arrives all at once, and is drawn once. */
  #drawSoon() {
    clearTimeout(this.#drawTimer);
    this.#drawTimer = setTimeout(() => this.game.onchange());
  }
}
