// @ts-nocheck
// Events and moves, in a sentence.

import { language, t, tOr } from "../lib/words.js";
import { roundHeadline } from "./result.js";
import { nameOf } from "./seats.js";
import { tileName } from "./tile.js";

/** Empty for an event that is not worth a sentence. */
export function narrate(view, event) {
  if (event.type === "round_ended") return roundHeadline(view, event);
  const detail = {
    tile_drawn: event.source === "pile" && !event.tile ? ".hidden" : `.${event.source}`,
    control_changed: event.away ? ".away" : ".back",
    tiles_melded: event.melds?.every((meld) => meld.kind === "pair") ? ".pairs" : ".sets",
  }[event.type];
  const seat = event.seat ?? event.dealer;
  const sentence = tOr(`event.${event.type}${detail ?? ""}`, "", {
    ...event,
    name: seat != null && nameOf(view, seat),
    tile: event.tile && tileName(event.tile, view),
  });
  return event.auto ? t("event.auto", { sentence }) : sentence;
}

export function describeMove(view, move) {
  const key = move.type === "draw" ? `move.draw.${move.source}` : `move.${move.type}`;
  return tOr(key, move.type, { tile: move.tile && tileName(move.tile, view) });
}

/** Why a bot chose a move. The server's own sentence is English. */
export function describeReason(view, { code, facts, reason }) {
  const named = (fact) => (/^([YBKR]\d+|J)$/.test(fact) ? tileName(fact, view) : fact);
  const values = Object.entries(facts ?? {}).map(([name, fact]) => [name, [fact].flat().map(named).join(", ")]);
  return tOr(`reason.${code}`, language === "en" ? reason : "", Object.fromEntries(values));
}
