// Signs in, and finds a game to play. Every other route is reached with `call`.

import { Connection, randomHex } from "./connection.js";
import { Game } from "./game.js";

/** @import { Settings, StreamOptions } from "./connection.js" */
/** @import { Api, Notice } from "./shapes.js" */

export class Client extends Connection {
  /** @param {string | URL} server such as "https://okey.example", or "" for the page's own @param {Settings} [settings] */
  constructor(server, settings) {
    const site = `${server}`.trim().replace(/(\/api\/v1)?\/*$/, "");
    if (site && !/^https?:\/\//i.test(site))
      throw new TypeError(`The server's address must start with http:// or https://, which "${server}" does not.`);
    super(`${site}/api/v1`, settings);
  }

  /**
   * Becomes a new guest. Keep `token` to come back as the same one.
   * @param {string} [name]
   * @returns {Promise<Api["SignedIn"]>}
   */
  signInAsGuest(name) {
    return this.#signIn("/auth/guest", { name });
  }

  /** @param {string} username @param {string} password @returns {Promise<Api["SignedIn"]>} */
  logIn(username, password) {
    return this.#signIn("/auth/login", { username, password });
  }

  /** With no settings, it is a classic match against three bots. @param {Api["NewGame"]} [settings] */
  async createGame(settings = {}) {
    return new Game(this, await this.call("POST", "/games", { body: settings, once: true }));
  }

  /** Takes a seat at the table with this join code. @param {string} code */
  async join(code) {
    const body = { code, entropy: randomHex() };
    return new Game(this, await this.call("POST", "/games/join", { body, repeatable: true }));
  }

  /**
   * A game to go on with, or to watch.
   * @param {string} id
   * @param {string} [code] which an outsider needs for a private game
   */
  async openGame(id, code) {
    return new Game(this, await this.call("GET", `/games/${encodeURIComponent(id)}`, { query: { code } }), code);
  }

  /**
   * The news of all your games, without end. It starts with a snapshot, unless it can resume `after` a notice.
   * @param {StreamOptions} [options]
   * @returns {AsyncGenerator<Notice, void>}
   */
  notices(options) {
    return this.stream("/me/stream", options);
  }

  /** @param {string} path @param {object} body @returns {Promise<Api["SignedIn"]>} */
  async #signIn(path, body) {
    const signedIn = await this.call("POST", path, { body, repeatable: true });
    this.token = signedIn.token;
    return signedIn;
  }
}
