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
export function gamesIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<ExportedGame, void>;
export type ExportedGame = {
    summary: Api["GameSummary"];
    /**
     * a later download that is given it starts after this game
     */
    cursor: string;
    /**
     * can be saved, verified and imported
     */
    file: Blob;
    /**
     * with nothing hidden
     */
    events: () => GameEvent[];
};
import type { Api } from "./shapes.js";
import type { GameEvent } from "./shapes.js";
