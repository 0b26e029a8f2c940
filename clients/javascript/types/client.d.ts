/** @import { Settings, StreamOptions } from "./connection.js" */
/** @import { Api, Notice } from "./shapes.js" */
export class Client extends Connection {
    /** @param {string | URL} server such as "https://okey.example", or "" for the page's own @param {Settings} [settings] */
    constructor(server: string | URL, settings?: Settings);
    /**
     * Becomes a new guest. Keep `token` to come back as the same one.
     * @param {string} [name]
     * @returns {Promise<Api["SignedIn"]>}
     */
    signInAsGuest(name?: string): Promise<Api["SignedIn"]>;
    /** @param {string} username @param {string} password @returns {Promise<Api["SignedIn"]>} */
    logIn(username: string, password: string): Promise<Api["SignedIn"]>;
    /** With no settings, it is a classic match against three bots. @param {Api["NewGame"]} [settings] */
    createGame(settings?: Api["NewGame"]): Promise<Game>;
    /** Takes a seat at the table with this join code. @param {string} code */
    join(code: string): Promise<Game>;
    /**
     * A game to go on with, or to watch.
     * @param {string} id
     * @param {string} [code] which an outsider needs for a private game
     */
    openGame(id: string, code?: string): Promise<Game>;
    /**
     * The news of all your games, without end. It starts with a snapshot, unless it can resume `after` a notice.
     * @param {StreamOptions} [options]
     * @returns {AsyncGenerator<Notice, void>}
     */
    notices(options?: StreamOptions): AsyncGenerator<Notice, void>;
    #private;
}
import { Connection } from "./connection.js";
import type { Api } from "./shapes.js";
import { Game } from "./game.js";
import type { StreamOptions } from "./connection.js";
import type { Notice } from "./shapes.js";
import type { Settings } from "./connection.js";
