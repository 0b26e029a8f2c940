// The table's own names for JSDoc comments.

/** A view once the first round has been dealt. */
type Dealt = View & { round: Api["RoundView"] };
/** The same, for a player who has a seat. */
type Seated = Dealt & { you: Api["OwnView"] };

type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;
type MoveOf<Type extends Move["type"]> = Extract<Move, { type: Type }>;
type Meld = { kind: Api["Meld"]["kind"]; tiles: Tile[] };
