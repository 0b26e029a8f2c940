// Events and moves, in a sentence.

import { language, t, tOr } from "../lib/words.js";
import { meldNames, meldsById, meldsOf, WHOLE_HAND } from "./melds.js";
import { roundHeadline } from "./result.js";
import { nameOf } from "./seats.js";
import { tileName } from "./tile.js";

/** Empty for an event that is not worth a sentence. @param {Dealt} view @param {GameEvent} event */
export function narrate(view, event) {
  if (event.type === "round_ended") return roundHeadline(view, event);
  const seat = "seat" in event ? event.seat : "dealer" in event ? event.dealer : null;
  const sentence = tOr(`event.${event.type}${caseOf(view, event)}`, "", {
    ...event,
    name: seat !== null && nameOf(view, seat),
    tile: "tile" in event && event.tile && tileName(event.tile, view),
    next: seat !== null && nameOf(view, (seat + 1) % 4),
    melds: meldNames(meldsById(view, "meld" in event ? [event.meld] : finedFor(event)), view),
    pairs: event.type === "tiles_melded" && event.melds.length,
  });
  return event.auto && event.type !== "fined" ? t("event.auto", { sentence }) : sentence;
}

/** The melds that a fined tile fits, or that it opened in. @param {GameEvent | null} event */
export const finedFor = (event) =>
  (event?.type === "fined" && event.why !== "okey" && event.why !== "returned" && event.melds) || [];

/** Some events are told in one of several ways. @param {Dealt} view @param {GameEvent} event */
function caseOf(view, event) {
  switch (event.type) {
    case "tile_drawn":
      return event.tile ? `.${event.source}` : ".hidden";
    case "control_changed":
      return event.away ? ".away" : ".back";
    case "fined":
      return event.why ? `.${event.why}` : "";
    case "tiles_melded": {
      const kind = event.melds.every((meld) => meld.kind === "pair") ? "pairs" : "sets";
      if (!isOpening(view, event)) return `.${kind}`;
      return event.melds.flatMap((meld) => meld.tiles).length === WHOLE_HAND ? ".open_all" : `.open_${kind}`;
    }
    default:
      return "";
  }
}

/** `view` may be from before the event or after it. @param {Dealt} view @param {EventOf<"tiles_melded">} event */
export function isOpening(view, { seat, melds: [first] }) {
  return !view.round.melds?.some((meld) => meld.seat === seat && meld.id < first.id);
}

/** `view` is from before the move. @param {Dealt} view @param {Move} move */
export function describeMove(view, move) {
  return tOr(move.type === "draw" ? `move.draw.${move.source}` : `move.${move.type}`, move.type, {
    tile: "tile" in move && tileName(move.tile, view),
    melds: meldNames("meld" in move ? meldsById(view, [move.meld]) : meldsOf(move), view),
  });
}

/**
 * Why a bot chose a move. The server's own sentence is English.
 * @param {Dealt} view
 * @param {Pick<Api["HintView"], "code" | "facts" | "reason">} choice
 */
export function describeReason(view, { code, facts, reason }) {
  /** @param {unknown} fact */
  const named = (fact) => (/^([YBKR]\d+|J)$/.test(String(fact)) ? tileName(String(fact), view) : fact);
  const values = Object.entries(facts).map(([name, fact]) => [name, [fact].flat().map(named).join(", ")]);
  return tOr(`reason.${code}`, language === "en" ? reason : "", Object.fromEntries(values));
}
