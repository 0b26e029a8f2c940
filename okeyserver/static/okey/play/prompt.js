// The line over the rack: what has just happened, and what to do next or why that was refused.

import { button, h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { describeMove, describeReason } from "../table/narrate.js";
import { isYuzbir, nameOf } from "../table/seats.js";
import { drawTile, tileName } from "../table/tile.js";
import { drawAction, showAction } from "./actions.js";
import { pauseButton, pauseText } from "./pause.js";

/** @typedef {import("./hand.js").Hand} Hand */

/** @param {Hand} hand @param {string} news @param {Content} said in the chat, which gives way to the game's own news */
export function drawPrompt(hand, news, said) {
  const { refusal, view } = hand;
  const { text, action } = drawHoldUp(hand) ?? drawCourse(hand, news, said);
  const line = h("p", { role: "status" }, refusal ? h("span.refusal", withTiles(refusal, view)) : text);
  return h(".prompt.fitted", line, action);
}

/**
 * There is room for one button. The chance to show soon passes, so it goes before a pause.
 * @param {Hand} hand
 * @param {string} news
 * @param {Content} said
 */
function drawCourse(hand, news, said) {
  const { view, game } = hand;
  const shows = hand.may("show");
  const wish = shows ? "" : pauseText(view);
  const mine = view.round.turn === view.you?.seat;
  const next = h("span.next", { class: { mine, sending: game.moving } }, nextStep(hand));
  return {
    text: [h("span.news", news || wish || said), " ", next],
    action: shows ? drawAction(showAction(hand)) : wish && pauseButton(hand),
  };
}

/** The server writes a tile as "R5". @param {string} sentence @param {Dealt} view */
const withTiles = (sentence, view) =>
  sentence.split(/\b([YBKR]\d+|J)\b/).map((part, place) => (place % 2 ? drawTile(part, view) : part));

/** Whatever keeps this player from playing on, and the button that ends it. @param {Hand} hand */
export function drawHoldUp(hand) {
  const { game, view } = hand;
  /** @param {string} text @param {Content} [action] */
  const holdUp = (text, action) => ({ text: h("span.warning", text), action });
  if (game.over) return null;
  if (!game.connected) return holdUp(t("prompt.reconnecting"));
  if (view.paused) return holdUp(pauseText(view), pauseButton(hand));
  if (view.you && view.seats[view.you.seat].away) {
    const resume = hand.attempt(() => game.command("resume"));
    const away = view.tournament ? "tournament.away" : view.rated ? "prompt.away_rated" : "prompt.away";
    return holdUp(t(away), button(".gold", t("action.resume"), resume));
  }
  return null;
}

/** @param {Hand} hand */
function nextStep(hand) {
  const { view, hint, game } = hand;
  const { turn, phase, must_use: owed } = view.round;
  if (game.over || turn === null) return t(game.over ? "prompt.over" : "prompt.break");
  if (turn !== view.you?.seat) return t("prompt.waiting", { name: nameOf(view, turn) });
  if (game.moving) return t("prompt.sending");
  if (hint) return `${t("action.hint")}: ${describeMove(view, hint.move)}. ${describeReason(view, hint)}`;
  if (hand.may("show")) return t(phase === "draw" && !view.rules.late_show ? "prompt.show_draw" : "prompt.show_throw");
  const fined = view.rules.return_fine ? "_fined" : "";
  if (phase === "draw") return t(hand.may("draw", { source: "discard" }) ? `prompt.draw${fined}` : "prompt.draw_pile");
  if (owed) return t(`prompt.must_use${fined}`, { tile: tileName(owed, view) });
  if (hand.may("finish")) return t("prompt.finish");
  if (hand.fits({}).length) return t("prompt.lay_off");
  return t(isYuzbir(view) ? "prompt.meld" : "prompt.discard");
}
