export class Game {
    /** @param {Connection} connection @param {View} view @param {string} [code] */
    constructor(connection: Connection, view: View, code?: string);
    id: string;
    /** The game as it was last read. Moves are made from it. */
    view: {
        id: string;
        code: string | null;
        watch_code: string | null;
        creator: boolean;
        host: string | null;
        may_join: boolean;
        variant: import("../types/schema.js").components["schemas"]["Variant"];
        rules: import("../types/schema.js").components["schemas"]["Rules"];
        status: import("../types/schema.js").components["schemas"]["Status"];
        seq: number;
        rated: boolean;
        stacked: boolean;
        imported: boolean;
        commitment: string;
        now: string;
        created_at: string;
        visibility: "private" | "public";
        autostart: boolean;
        first_dealer: number;
        turn_seconds: number | null;
        bot_delay_ms: number;
        break_seconds: number;
        hints: boolean;
        rematch: string | null;
        paused: boolean;
        pause_asked: number[];
        pause_ends_at: string | null;
        clock_seconds_left: number | null;
        rounds_scored: number;
        pot: number;
        ranks: number[] | null;
        winners: number[] | null;
        draw: boolean;
        forfeits: number[];
        last_round: import("../types/schema.js").components["schemas"]["RoundEndedEvent"] | null;
        seats: import("../types/schema.js").components["schemas"]["SeatView"][];
        round: import("../types/schema.js").components["schemas"]["RoundView"] | null;
        you: import("../types/schema.js").components["schemas"]["OwnView"] | null;
    };
    get over(): boolean;
    /** Your seat, tiles and legal moves in `view`. */
    get you(): {
        seat: number;
        hand: import("../types/schema.js").components["schemas"]["Tile"][];
        rack: (import("../types/schema.js").components["schemas"]["Tile"] | null)[] | null;
        legal_moves: import("../types/schema.js").components["schemas"]["Move"][];
    };
    get round(): {
        number: number;
        dealer: number;
        indicator: import("../types/schema.js").components["schemas"]["Tile"];
        okey: import("../types/schema.js").components["schemas"]["Tile"];
        pile: number;
        shown: number | null;
        turn: number | null;
        phase: "discard" | "draw" | "ended";
        deadline: string | null;
        melds?: import("../types/schema.js").components["schemas"]["Meld"][];
        must_use?: import("../types/schema.js").components["schemas"]["Tile"] | null;
        opening_needed?: import("../types/schema.js").components["schemas"]["OpeningNeeded"];
    };
    /** Reads the view again. @param {Options} [options] */
    refresh(options?: Options): Promise<{
        id: string;
        code: string | null;
        watch_code: string | null;
        creator: boolean;
        host: string | null;
        may_join: boolean;
        variant: import("../types/schema.js").components["schemas"]["Variant"];
        rules: import("../types/schema.js").components["schemas"]["Rules"];
        status: import("../types/schema.js").components["schemas"]["Status"];
        seq: number;
        rated: boolean;
        stacked: boolean;
        imported: boolean;
        commitment: string;
        now: string;
        created_at: string;
        visibility: "private" | "public";
        autostart: boolean;
        first_dealer: number;
        turn_seconds: number | null;
        bot_delay_ms: number;
        break_seconds: number;
        hints: boolean;
        rematch: string | null;
        paused: boolean;
        pause_asked: number[];
        pause_ends_at: string | null;
        clock_seconds_left: number | null;
        rounds_scored: number;
        pot: number;
        ranks: number[] | null;
        winners: number[] | null;
        draw: boolean;
        forfeits: number[];
        last_round: import("../types/schema.js").components["schemas"]["RoundEndedEvent"] | null;
        seats: import("../types/schema.js").components["schemas"]["SeatView"][];
        round: import("../types/schema.js").components["schemas"]["RoundView"] | null;
        you: import("../types/schema.js").components["schemas"]["OwnView"] | null;
    }>;
    /** Makes a move exactly once, and only if play has not gone on since `view`. @param {Move} move */
    move(move: Move): Promise<{
        id: string;
        code: string | null;
        watch_code: string | null;
        creator: boolean;
        host: string | null;
        may_join: boolean;
        variant: import("../types/schema.js").components["schemas"]["Variant"];
        rules: import("../types/schema.js").components["schemas"]["Rules"];
        status: import("../types/schema.js").components["schemas"]["Status"];
        seq: number;
        rated: boolean;
        stacked: boolean;
        imported: boolean;
        commitment: string;
        now: string;
        created_at: string;
        visibility: "private" | "public";
        autostart: boolean;
        first_dealer: number;
        turn_seconds: number | null;
        bot_delay_ms: number;
        break_seconds: number;
        hints: boolean;
        rematch: string | null;
        paused: boolean;
        pause_asked: number[];
        pause_ends_at: string | null;
        clock_seconds_left: number | null;
        rounds_scored: number;
        pot: number;
        ranks: number[] | null;
        winners: number[] | null;
        draw: boolean;
        forfeits: number[];
        last_round: import("../types/schema.js").components["schemas"]["RoundEndedEvent"] | null;
        seats: import("../types/schema.js").components["schemas"]["SeatView"][];
        round: import("../types/schema.js").components["schemas"]["RoundView"] | null;
        you: import("../types/schema.js").components["schemas"]["OwnView"] | null;
    }>;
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
     */
    play(choose: (game: Game) => Move | Promise<Move>, options?: Omit<StreamOptions, "after">): Promise<{
        id: string;
        code: string | null;
        watch_code: string | null;
        creator: boolean;
        host: string | null;
        may_join: boolean;
        variant: import("../types/schema.js").components["schemas"]["Variant"];
        rules: import("../types/schema.js").components["schemas"]["Rules"];
        status: import("../types/schema.js").components["schemas"]["Status"];
        seq: number;
        rated: boolean;
        stacked: boolean;
        imported: boolean;
        commitment: string;
        now: string;
        created_at: string;
        visibility: "private" | "public";
        autostart: boolean;
        first_dealer: number;
        turn_seconds: number | null;
        bot_delay_ms: number;
        break_seconds: number;
        hints: boolean;
        rematch: string | null;
        paused: boolean;
        pause_asked: number[];
        pause_ends_at: string | null;
        clock_seconds_left: number | null;
        rounds_scored: number;
        pot: number;
        ranks: number[] | null;
        winners: number[] | null;
        draw: boolean;
        forfeits: number[];
        last_round: import("../types/schema.js").components["schemas"]["RoundEndedEvent"] | null;
        seats: import("../types/schema.js").components["schemas"]["SeatView"][];
        round: import("../types/schema.js").components["schemas"]["RoundView"] | null;
        you: import("../types/schema.js").components["schemas"]["OwnView"] | null;
    }>;
    #private;
}
import type { Options } from "./connection.js";
import type { Move } from "./shapes.js";
import type { Api } from "./shapes.js";
import type { StreamOptions } from "./connection.js";
import type { GameEvent } from "./shapes.js";
import type { View } from "./shapes.js";
import type { Connection } from "./connection.js";
