// The names that JSDoc comments use with no import. The API's shapes are those of the client library.

/** Any shape of the API by its name in the schema: `Api["HintView"]`. */
type Api = import("../../../clients/javascript/types/schema.js").components["schemas"];

/** Such as "R5", or "J" for a false joker. */
type Tile = string;
type Rack = (Tile | null)[];
type View = Api["GameView"];
type GameEvent = Api["Event"];
type Move = Api["Move"];

/** What `h` and `patch` take as children. False and null are left out. */
type Content = Node | string | number | false | null | undefined | Content[];
