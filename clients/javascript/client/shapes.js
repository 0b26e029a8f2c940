// Short names for the shapes that the library itself takes and gives.

/** @typedef {import("../types/schema.js").components["schemas"]} Api any shape by its name in the schema */
/** @typedef {Api["GameView"]} View */
/** @typedef {Api["Move"]} Move */
/** @typedef {Api["Event"]} GameEvent */
/** @typedef {Api["Notice"]} Notice */

export {};
