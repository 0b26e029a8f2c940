// Asking for a pause, agreeing to one, and ending it.

import { button } from "../lib/dom.js";
import { language, t } from "../lib/words.js";
import { nameOf } from "../table/seats.js";

/** @typedef {import("./hand.js").Hand} Hand */

/** How many people a pause still waits for. @param {View} view */
const awaited = ({ seats, pause_asked: asked }) =>
  seats.filter(({ seat, player, away }) => player && !away && !asked.includes(seat)).length;

/** Empty while nobody wants a pause. @param {View} view */
export function pauseText(view) {
  if (view.pause_ends_at) {
    const time = new Date(view.pause_ends_at).toLocaleString(language, {
      weekday: view.rated ? undefined : "long",
      hour: "2-digit",
      minute: "2-digit",
    });
    return t("pause.paused", { time });
  }
  const { pause_asked: asked, you } = view;
  if (you && asked.includes(you.seat)) return t("pause.asked");
  if (asked.length > 1) return t("pause.wished_by_some", { count: asked.length });
  return asked.length ? t("pause.wished", { name: nameOf(view, asked[0]) }) : "";
}

/** The one thing that this player can do about a pause now. @param {Hand} hand @param {() => void} [onpress] */
export function pauseButton(hand, onpress) {
  const { view, game } = hand;
  if (!view.you || game.over) return null;
  const undoes = view.paused || view.pause_asked.includes(view.you.seat);
  const name = view.paused ? "end" : undoes ? "withdraw" : awaited(view) > 1 ? "ask" : "start";
  const press = hand.attempt(() => {
    onpress?.();
    return game.command("pause", undefined, undoes ? "DELETE" : "POST");
  });
  return button(view.paused ? ".gold" : "", t(`pause.${name}`), press, { "data-key": `pause-${name}` });
}
