/**
 * any shape by its name in the schema
 */
export type Api = import("../types/schema.js").components["schemas"];
export type View = Api["GameView"];
export type Move = Api["Move"];
export type GameEvent = Api["Event"];
export type Notice = Api["Notice"];
