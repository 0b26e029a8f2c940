// The chat's panel, its button in the bar, and its line in the prompt. css/chat.css finds the panel room of its own.

import { button, h, svg } from "../lib/dom.js";
import { fullName } from "../lib/names.js";
import { t } from "../lib/words.js";
import { isOther, nameButton } from "../people/person.js";

/** @typedef {import("./chat.js").Chat} Chat */

const MOST_CHARACTERS = 300;
const BUBBLE = "M5 3h14a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3h-7l-5 5v-5H5a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3z";
const PENCIL = "M3 21v-4L16 4l4 4L7 21zM17.5 2.5l1-1 4 4-1 1z";
const ARROW = "M2 21l21-9L2 3v7l14 2-14 2z";

/** @param {string} d */
const icon = (d) => svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));
/** @param {string} selector */
const focusOn = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();

/** @param {Chat} chat @param {boolean} open */
function toggle(chat, open) {
  chat.show(open);
  // Not the field, since a phone would raise its keyboard over the rack.
  focusOn(open ? ".chat .log" : ".open-chat");
}

/** @param {Chat} chat */
export function drawChatButton(chat) {
  const { unread, open } = chat;
  const label = unread ? t("chat.unread", { count: unread }) : t("chat.title");
  const face = [icon(BUBBLE), unread > 0 && h("b", unread > 9 ? "9+" : unread)];
  return button(".open-chat.quiet", face, () => toggle(chat, !open), { "aria-label": label, "aria-expanded": open });
}

/** What was just said, as far as one line has room. @param {Chat} chat */
export function drawChatNews(chat) {
  const { news } = chat;
  return news && h("span.said", h("bdi.speaker", fullName(news.player)), ": ", h("q", h("bdi", chat.wordsOf(news))));
}

/** In the waiting room it is always open, and has room for the field and the phrases together. @param {Chat} chat */
export function drawChat(chat) {
  const { view } = chat.game;
  const [atTable, typing] = [Boolean(view.round), view.chat === "text"];
  const swap = () => {
    chat.choosing = !chat.choosing;
    chat.game.onchange();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Escape" && atTable) toggle(chat, false);
  };
  const swapLabel = t(chat.choosing ? "chat.write" : "chat.phrases");
  return h(
    "section.chat.paper",
    { "aria-label": t("chat.title"), onkeydown, class: { choosing: chat.choosing || !typing } },
    h("h2", t("chat.title")),
    atTable && button(".shut.quiet", "×", () => toggle(chat, false), { "aria-label": t("chat.close") }),
    h(".log", { role: "log", tabindex: 0, "aria-label": t("chat.log") }, h("div", drawLines(chat))),
    h(
      ".speech",
      typing && button(".swap", icon(chat.choosing ? PENCIL : BUBBLE), swap, { "aria-label": swapLabel }),
      typing && drawField(chat),
      drawPhrases(chat),
    ),
  );
}

/** @param {Chat} chat */
function drawLines(chat) {
  const lines = chat.messages.map((message) => {
    const { id, seat, player } = message;
    const speaker = isOther(player) ? nameButton(player, chat.game.id) : h("b.own", t("chat.you"));
    return h(`p.line.avatar-${seat}`, { "data-key": id }, speaker, " ", h("bdi", chat.wordsOf(message)));
  });
  return [
    lines.length ? lines : h("p.soft", t(chat.game.view.chat === "text" ? "chat.empty" : "chat.only_phrases")),
    chat.refusal && h("p.refusal", chat.refusal),
  ];
}

/** @param {Chat} chat */
function drawField(chat) {
  const oninput = (/** @type {Event} */ { target }) => {
    chat.draft = /** @type {HTMLInputElement} */ (target).value;
  };
  /** The field is free for the next message at once, and gets this one back if it fails. @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = chat.draft;
    if (!text.trim()) return;
    setDraft(chat, "");
    if (!(await chat.say({ text }))) setDraft(chat, `${text} ${chat.draft}`.trim());
  };
  const about = { "aria-label": t("chat.message"), placeholder: t("chat.message"), enterkeyhint: "send" };
  return h(
    "form",
    { onsubmit },
    h("input", { value: chat.draft, oninput, maxlength: MOST_CHARACTERS, autocomplete: "off", ...about }),
    h("button.primary", { type: "submit", "aria-label": t("chat.send") }, icon(ARROW)),
  );
}

/** @param {Chat} chat @param {string} text */
function setDraft(chat, text) {
  chat.draft = text;
  const input = document.querySelector(".chat input");
  if (input instanceof HTMLInputElement) input.value = text;
}

/** @param {Chat} chat */
function drawPhrases(chat) {
  const buttons = chat.phrases.map((phrase) =>
    button("", chat.inOwnLanguage(phrase), () => chat.say({ phrase: phrase.id })),
  );
  return h(".phrases", { role: "group", "aria-label": t("chat.phrases") }, buttons);
}
