// A strict program against the schema, as openapi-typescript reads it with no flags. `./run lint` compiles it.
// Each @ts-expect-error is a mistake that the types must catch.

import type { components, operations } from "../../../clients/javascript/types/schema.js";

type Api = components["schemas"];
type Streamed<Name extends "stream_game" | "stream_account"> =
  operations[Name]["responses"][200]["content"]["text/event-stream"];

export const games: Api["NewGame"][] = [
  {},
  { variant: "101", rules: { opening_points: 81, okey_in_hand: "flat", lay_off_limit: null } },
  { variant: "Çanak", rules: { wrap: false }, visibility: "public" },
  // @ts-expect-error
  { rules: { opening_point: 81 } },
  // @ts-expect-error
  { rules: { teams: "yes" } },
];

export const moves: Api["Move"][] = [
  { type: "show" },
  { type: "discard", tile: "red 5", expected_seq: 7 },
  { type: "meld", melds: [{ kind: "run", tiles: ["R1", "R2", "R3"] }] },
  // @ts-expect-error
  { type: "discard" },
  // @ts-expect-error
  { type: "draw", source: "floor" },
];

export function tilesIn(event: Streamed<"stream_game">): Api["Tile"][] {
  switch (event.type) {
    case "tile_discarded":
      return [event.tile];
    case "tile_drawn":
      // @ts-expect-error
      return [event.tile];
    case "round_dealt":
      return event.hands.flatMap((hand) => hand ?? []);
    case "round_ended":
      // @ts-expect-error
      return event.lines.some((line) => line.cause === "cheating") ? [] : event.hands.flat();
    default:
      return [];
  }
}

export function waitingFor(notice: Streamed<"stream_account">): string[] {
  if (notice.type === "snapshot") return notice.games.filter((game) => game.your_turn).map((game) => game.id);
  if (notice.type === "invited") return [notice.from?.name ?? notice.game];
  return notice.type === "your_turn" ? [notice.game] : [];
}

export const again = (view: Api["GameView"]): Api["NewGame"] => ({ variant: view.variant, rules: view.rules });
export const isOver: Record<Api["GameSummary"]["status"], boolean> = {
  waiting: false,
  playing: false,
  finished: true,
  abandoned: true,
};
// @ts-expect-error
export const isChess = (game: Api["GameSummary"]) => game.variant === "chess";
// @ts-expect-error
export const isWild = (round: Api["RoundView"]) => round.okey === "R14";
export const shortBy = (problem: Api["ProblemDocument"]): Api["ProblemDocument"]["facts"] => ({
  short: Number(problem.facts.short),
});
