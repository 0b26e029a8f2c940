export class Game {
    /** @param {Connection} connection @param {View} view @param {string} [code] */
    constructor(connection: Connection, view: View, code?: string);
    id: string;
    /** The game as it was last read. Moves are made from it. @type {View} */
    view: View;
    get over(): boolean;
    /** Your seat, tiles and legal moves in `view`. @returns {Api["OwnView"]} */
    get you(): Api["OwnView"];
    /** @returns {Api["RoundView"]} */
    get round(): Api["RoundView"];
    /** Reads the view again. @param {Patience} [options] @returns {Promise<View>} */
    refresh(options?: Patience): Promise<View>;
    /**
     * Makes a move exactly once, and only if play has not gone on since `view`.
     * @param {Move} move
     * @param {Patience} [options]
     * @returns {Promise<View>}
     */
    move(move: Move, options?: Patience): Promise<View>;
    /** Has a move judged, but not made. @param {Move} move @returns {Promise<Api["Verdict"]>} */
    check(move: Move): Promise<Api["Verdict"]>;
    /**
     * Every event once and in order, from the first or from `after`, to the end of the game.
     * @param {StreamOptions} [options]
     * @returns {AsyncGenerator<GameEvent, void>}
     */
    events(options?: StreamOptions): AsyncGenerator<GameEvent, void>;
    /**
     * The view whenever you can move, to the end of the game. If you then make no move, it comes again.
     * @param {Omit<StreamOptions, "after">} [options]
     * @returns {AsyncGenerator<View, void>}
     */
    turns(options?: Omit<StreamOptions, "after">): AsyncGenerator<View, void>;
    /**
     * Plays to the end, and gives the last view. It outlasts any outage, and throws if a move is illegal.
     * @param {(game: Game) => Move | Promise<Move>} choose
     * @param {Omit<StreamOptions, "after">} [options]
     * @returns {Promise<View>}
     */
    play(choose: (game: Game) => Move | Promise<Move>, options?: Omit<StreamOptions, "after">): Promise<View>;
    #private;
}
export type Patience = Pick<Options, "patienceMs" | "signal">;
import type { View } from "./shapes.js";
import type { Api } from "./shapes.js";
import type { Move } from "./shapes.js";
import type { StreamOptions } from "./connection.js";
import type { GameEvent } from "./shapes.js";
import type { Connection } from "./connection.js";
import type { Options } from "./connection.js";
