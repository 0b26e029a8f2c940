/** `path` with those of `query` that have a value. @param {string} path @param {Query} [query] */
export function address(path: string, query?: Query): string;
export function randomHex(): string;
/** Dispatches "trouble" whenever `troubled` changes. */
export class Connection extends EventTarget {
    /**
     * @param {string} root such as "https://okey.example/api/v1"
     * @param {Settings} [settings]
     * @param {"default" | "no-store"} [cache] a browser holds a cached request back behind a stalled twin
     */
    constructor(root: string, settings?: Settings, cache?: "default" | "no-store");
    /** A function that was given as the token stays the only source. */
    set token(token: Token);
    get token(): Token;
    /** Whether a request or a stream has failed, and is being tried again. */
    get troubled(): boolean;
    /** Tries everything again now. A device that slept or changed network may hold dead connections. */
    wake(): void;
    /**
     * The answer's JSON, a file's Blob, or null. It throws a `Problem` once the server refuses or patience runs out.
     * @param {string} method
     * @param {string} path
     * @param {Options} [options]
     * @returns {Promise<any>}
     */
    call(method: string, path: string, options?: Options): Promise<any>;
    /**
     * Follows a stream through every outage, and tells of each event once. Returns a function that stops it.
     * @param {string} path
     * @param {StreamOptions & Listener} follower
     */
    follow(path: string, follower: StreamOptions & Listener): () => void;
    /**
     * The same for `for await`. It throws the `Problem` that ends it for good.
     * @param {string} path
     * @param {StreamOptions} [options]
     * @returns {AsyncGenerator<any, void>}
     */
    stream(path: string, options?: StreamOptions): AsyncGenerator<any, void>;
    /**
     * Each ended game once, oldest first. A download that breaks goes on after the last whole game.
     * @param {{player?: string, variant?: string, since?: string, cursor?: string, signal?: AbortSignal}} [options]
     * @returns {AsyncGenerator<import("./exports.js").ExportedGame, void>}
     */
    exportGames({ signal, ...query }?: {
        player?: string;
        variant?: string;
        since?: string;
        cursor?: string;
        signal?: AbortSignal;
    }): AsyncGenerator<import("./exports.js").ExportedGame, void>;
    #private;
}
export type Query = Record<string, string | number | boolean | null | undefined>;
export type Token = string | null | undefined;
export type Sent = Options & {
    key?: string;
};
export type Options = {
    query?: Query | undefined;
    /**
     * JSON, or a file as a Blob or as bytes
     */
    body?: unknown;
    /**
     * whether it is safe to send twice; by default, all but a POST are
     */
    repeatable?: boolean | undefined;
    /**
     * sends an Idempotency-Key, which makes a move or a new game repeatable
     */
    once?: boolean | undefined;
    /**
     * how long to go on trying
     */
    patienceMs?: number | undefined;
    /**
     * how long one try may be silent
     */
    answerMs?: number | undefined;
    /**
     * stops the request, which then throws the signal's reason
     */
    signal?: AbortSignal | undefined;
    /**
     * lets the request outlive the page
     */
    keepalive?: boolean | undefined;
};
export type Settings = {
    /**
     * any kind of token, or a function that gives the current one
     */
    token?: Token | (() => Token);
    /**
     * gives a new token when the old one is refused
     */
    refresh?: (() => Promise<Token>) | undefined;
    /**
     * hears that a token is no longer good, and has no successor
     */
    onrevoked?: ((token: string) => void) | undefined;
    /**
     * of refusals: "en" or "tr"
     */
    language?: string | undefined;
    /**
     * gives a problem its `message`
     */
    describe?: ((problem: Problem) => string) | undefined;
    /**
     * how long a request goes on trying
     */
    patienceMs?: number | undefined;
    /**
     * how long a request's first try may be silent
     */
    answerMs?: number | undefined;
    /**
     * how long a stream may be silent
     */
    silenceMs?: number | undefined;
};
export type StreamOptions = {
    /**
     * the `seq` to start after
     */
    after?: number | undefined;
    /**
     * more parameters; a function is asked at each connection
     */
    query?: Query | (() => Query) | undefined;
    /**
     * the named events to ask for, such as "chat"
     */
    with?: string[] | undefined;
    /**
     * hears those
     */
    onextra?: ((name: string, data: any) => void) | undefined;
    onping?: (() => void) | undefined;
    /**
     * hears of each connection and each failed try
     */
    onstate?: ((connected: boolean) => void) | undefined;
    /**
     * ends the stream
     */
    signal?: AbortSignal | undefined;
};
export type Listener = {
    onevent: (event: any) => void;
    /**
     * hears that the server has no more to send
     */
    onend?: (() => void) | undefined;
    /**
     * hears why the stream has ended for good
     */
    onrefused?: ((problem: Problem) => void) | undefined;
};
import { Problem } from "./problem.js";
