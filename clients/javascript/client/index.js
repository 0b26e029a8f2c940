// All that the package offers.

export { Client } from "./client.js";
export { Game } from "./game.js";
export { Problem } from "./problem.js";

/** @typedef {import("./shapes.js").Api} Api */
/** @typedef {import("./shapes.js").View} View */
/** @typedef {import("./shapes.js").Move} Move */
/** @typedef {import("./shapes.js").GameEvent} GameEvent */
/** @typedef {import("./shapes.js").Notice} Notice */
/** @typedef {import("./exports.js").ExportedGame} ExportedGame */
/** @typedef {import("./connection.js").Settings} Settings */
/** @typedef {import("./connection.js").Options} Options */
/** @typedef {import("./connection.js").StreamOptions} StreamOptions */
