// Reads a download of many games.

import { Problem } from "./problem.js";

/** @import { Api, GameEvent } from "./shapes.js" */

/**
 * @typedef {object} ExportedGame
 * @property {Api["GameSummary"]} summary
 * @property {string} cursor a later download that is given it starts after this game
 * @property {Blob} file can be saved, verified and imported
 * @property {() => GameEvent[]} events with nothing hidden
 */

/**
 * Each whole game. It throws a `Problem` unless the download is whole too.
 * @param {AsyncIterable<Uint8Array>} chunks
 * @returns {AsyncGenerator<ExportedGame, void>}
 */
export async function* gamesIn(chunks) {
  const decoder = new TextDecoder();
  let unread = "";
  /** @type {string[]} */
  let file = [];
  for await (const chunk of chunks) {
    const lines = (unread + decoder.decode(chunk, { stream: true })).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      if (!/^\{"(game|complete)"/.test(line)) {
        file.push(`${line}\n`);
        continue;
      }
      const { game, cursor, complete } = JSON.parse(line);
      if (complete) return;
      if (game) yield exported(game, cursor, file);
      file = [];
    }
  }
  // If the server stopped it, the next request is told why, and for how long.
  throw new Problem({ code: "offline", detail: "The download was cut short." });
}

/** @param {Api["GameSummary"]} summary @param {string} cursor @param {string[]} lines @returns {ExportedGame} */
function exported(summary, cursor, lines) {
  const file = new Blob(lines, { type: "application/x-ndjson" });
  return { summary, cursor, file, events: () => lines.slice(1).map((line) => JSON.parse(line)) };
}
