// The one place that talks to the server: timeouts, retries and streams that resume. It knows nothing of a page.

import { eventsIn } from "./events.js";
import { exchange } from "./exchange.js";
import { gamesIn } from "./exports.js";
import { Place } from "./place.js";
import { Problem } from "./problem.js";

// A server that is only slow gets longer at each try.
const ANSWER_MS = 5000;
const ANSWER_FACTORS = [1, 2, 4];
const RETRY_MS = [400, 1000, 2000, 4000];
const PATIENCE_MS = 25_000;
// The server pings a stream that has been silent for five seconds.
const STREAM_SILENCE_MS = 12_000;
// The server gives up on a part of a download before this.
const DOWNLOAD_SILENCE_MS = 60_000;
// Here a 401 is about what was typed, and not about the token.
const BY_PASSWORD = ["/auth/login", "/auth/recover"];

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */
/** @typedef {string | null | undefined} Token */
/** @typedef {Options & {key?: string}} Sent */

/**
 * @typedef {object} Options
 * @property {Query} [query]
 * @property {unknown} [body] JSON, or a file as a Blob or as bytes
 * @property {boolean} [repeatable] whether it is safe to send twice; by default, all but a POST are
 * @property {boolean} [once] sends an Idempotency-Key, which makes a move or a new game repeatable
 * @property {number} [patienceMs] how long to go on trying
 * @property {number} [answerMs] how long one try may be silent
 * @property {AbortSignal} [signal] stops the request, which then throws the signal's reason
 * @property {boolean} [keepalive] lets the request outlive the page
 */

/**
 * @typedef {object} Settings
 * @property {Token | (() => Token)} [token] any kind of token, or a function that gives the current one
 * @property {() => Promise<Token>} [refresh] gives a new token when the old one is refused
 * @property {(token: string) => void} [onrevoked] hears that a token is no longer good, and has no successor
 * @property {string} [language] of refusals: "en" or "tr"
 * @property {(problem: Problem) => string} [describe] gives a problem its `message`
 * @property {number} [patienceMs] how long a request goes on trying
 * @property {number} [answerMs] how long a request's first try may be silent
 * @property {number} [silenceMs] how long a stream may be silent
 */

/**
 * @typedef {object} StreamOptions
 * @property {number} [after] the `seq` to start after
 * @property {Query | (() => Query)} [query] more parameters; a function is asked at each connection
 * @property {string[]} [with] the named events to ask for, such as "chat"
 * @property {(name: string, data: any) => void} [onextra] hears those
 * @property {() => void} [onping]
 * @property {(connected: boolean) => void} [onstate] hears of each connection and each failed try
 * @property {AbortSignal} [signal] ends the stream
 */

/**
 * @typedef {object} Listener
 * @property {(event: any) => void} onevent
 * @property {() => void} [onend] hears that the server has no more to send
 * @property {(problem: Problem) => void} [onrefused] hears why the stream has ended for good
 */

export const randomHex = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16)).join("");

/** `path` with those of `query` that have a value. @param {string} path @param {Query} [query] */
export function address(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  return given.length ? `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}` : path;
}

/** @param {any} body */
function encoded(body) {
  const isFile = body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  return body == null || isFile ? body : JSON.stringify(body);
}

/** @param {number[]} steps @param {number} tries */
const stepAt = (steps, tries) => steps[Math.min(tries, steps.length - 1)];

/** Dispatches "trouble" whenever `troubled` changes. */
export class Connection extends EventTarget {
  /** The requests and streams that have failed and are being tried again. */
  #failing = new Set();
  /** What `wake` calls. @type {Set<() => void>} */
  #sleepers = new Set();
  /** @type {{token: string, next: Promise<Token>} | null} */
  #renewal = null;
  #root;
  #settings;
  #cache;

  /**
   * @param {string} root such as "https://okey.example/api/v1"
   * @param {Settings} [settings]
   * @param {"default" | "no-store"} [cache] a browser holds a cached request back behind a stalled twin
   */
  constructor(root, settings = {}, cache = "no-store") {
    super();
    this.#root = root;
    this.#cache = cache;
    this.#settings = { ...settings };
  }

  get token() {
    const { token } = this.#settings;
    return typeof token === "function" ? token() : token;
  }

  /** A function that was given as the token stays the only source. */
  set token(token) {
    if (typeof this.#settings.token !== "function") this.#settings.token = token;
  }

  /** Whether a request or a stream has failed, and is being tried again. */
  get troubled() {
    return this.#failing.size > 0;
  }

  /** Tries everything again now. A device that slept or changed network may hold dead connections. */
  wake() {
    for (const sleeper of [...this.#sleepers]) sleeper();
  }

  /**
   * The answer's JSON, a file's Blob, or null. It throws a `Problem` once the server refuses or patience runs out.
   * @param {string} method
   * @param {string} path
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async call(method, path, options = {}) {
    method = method.toUpperCase();
    const { once, repeatable = once || method !== "POST", signal } = options;
    const { patienceMs = PATIENCE_MS, answerMs = ANSWER_MS } = this.#settings;
    const sent = { ...options, key: once ? randomHex() : undefined };
    const longPollMs = 1000 * Number(address(path, options.query).match(/[?&]wait=(\d+)/)?.[1] ?? 0);
    const giveUpAt = Date.now() + (options.patienceMs ?? patienceMs);
    try {
      for (let tries = 0; ; tries++) {
        try {
          const silenceMs = options.answerMs ?? answerMs * stepAt(ANSWER_FACTORS, tries) + longPollMs;
          const answer = await this.#send(method, path, sent, silenceMs);
          return await answer.whole();
        } catch (problem) {
          if (signal?.aborted) throw signal.reason;
          if (!(problem instanceof Problem)) throw problem;
          problem.repeated = tries > 0;
          if (!problem.passing || !repeatable || Date.now() >= giveUpAt) throw this.#described(problem);
          this.#setFailing(sent, true);
          await this.#rest(tries, problem, signal);
        }
      }
    } finally {
      this.#setFailing(sent, false);
    }
  }

  /**
   * Follows a stream through every outage, and tells of each event once. Returns a function that stops it.
   * @param {string} path
   * @param {StreamOptions & Listener} follower
   */
  follow(path, follower) {
    const following = new AbortController();
    const stop = () => {
      following.abort();
      follower.signal?.removeEventListener("abort", stop);
      this.#setFailing(following.signal, false);
    };
    follower.signal?.addEventListener("abort", stop);
    if (!follower.signal?.aborted) this.#follow(path, follower, following.signal).finally(stop);
    return stop;
  }

  /**
   * The same for `for await`. It throws the `Problem` that ends it for good.
   * @param {string} path
   * @param {StreamOptions} [options]
   * @returns {AsyncGenerator<any, void>}
   */
  async *stream(path, options = {}) {
    /** @type {unknown[]} */
    const unread = [];
    let ended = false;
    let rouse = () => {};
    const onevent = (/** @type {unknown} */ item) => {
      unread.push(item);
      rouse();
    };
    const onend = () => {
      ended = true;
      rouse();
    };
    const stop = this.follow(path, { ...options, onevent, onend, onrefused: onevent });
    options.signal?.addEventListener("abort", onend);
    try {
      while (!options.signal?.aborted && (unread.length || !ended)) {
        if (unread[0] instanceof Problem) throw unread[0];
        if (unread.length) yield unread.shift();
        else await new Promise((resolve) => (rouse = () => resolve(null)));
      }
    } finally {
      options.signal?.removeEventListener("abort", onend);
      stop();
    }
  }

  /**
   * Each ended game once, oldest first. A download that breaks goes on after the last whole game.
   * @param {{player?: string, variant?: string, since?: string, cursor?: string, signal?: AbortSignal}} [options]
   * @returns {AsyncGenerator<import("./exports.js").ExportedGame, void>}
   */
  async *exportGames({ signal, ...query } = {}) {
    let giveUpAt = 0;
    for (let tries = 0; ; tries++) {
      try {
        const answer = await this.#send("GET", "/games/export", { query, signal }, DOWNLOAD_SILENCE_MS);
        for await (const game of gamesIn(answer.chunks())) {
          signal?.throwIfAborted();
          [tries, query.cursor] = [0, game.cursor];
          yield game;
        }
        return;
      } catch (problem) {
        if (signal?.aborted) throw signal.reason;
        if (!(problem instanceof Problem)) throw problem;
        // Patience counts from the first failure since the last game.
        if (!tries) giveUpAt = Date.now() + (this.#settings.patienceMs ?? PATIENCE_MS);
        if (!problem.passing || Date.now() >= giveUpAt) throw this.#described(problem);
        await this.#rest(tries, problem, signal);
      }
    }
  }

  /** @param {string} path @param {StreamOptions & Listener} follower @param {AbortSignal} stopped */
  async #follow(path, follower, stopped) {
    const place = new Place(follower.after);
    const extras = ["ping", ...(follower.with ?? [])].join();
    let tries = 0;
    while (!stopped.aborted) {
      const connection = new AbortController();
      const hangUp = () => connection.abort();
      stopped.addEventListener("abort", hangUp);
      this.#sleepers.add(hangUp);
      let failure = new Problem({ code: "offline" });
      try {
        const given = typeof follower.query === "function" ? follower.query() : follower.query;
        const options = { query: { ...given, ...place.resume(), with: extras }, signal: connection.signal };
        const answer = await this.#send("GET", path, options, this.#settings.silenceMs ?? STREAM_SILENCE_MS);
        if (answer.status === 204) return follower.onend?.();
        this.#setFailing(stopped, false);
        follower.onstate?.(true);
        let news = false;
        for await (const { name, data } of eventsIn(answer.chunks())) {
          if (stopped.aborted) return;
          tries = 0;
          if (name === "ping") follower.onping?.();
          else if (place.advance(name, data)) {
            news = true;
            if (name === "message") follower.onevent(data);
            else follower.onextra?.(name, data);
          }
        }
        // The server closes a stream when its game or its token ends. The next answer says which.
        if (news) continue;
      } catch (problem) {
        // A follower's own bug must not end the stream unseen.
        if (problem instanceof Problem) failure = problem;
        else console.error(problem);
      } finally {
        stopped.removeEventListener("abort", hangUp);
        this.#sleepers.delete(hangUp);
      }
      if (connection.signal.aborted) continue;
      hangUp();
      const refused = !failure.passing && failure.status < 500 && failure.code !== "rate_limited";
      this.#setFailing(stopped, !refused);
      if (refused) return follower.onrefused?.(this.#described(failure));
      follower.onstate?.(false);
      await this.#rest(tries++, failure, stopped);
    }
  }

  /**
   * One try, and another at once if the token was refused and there is a new one.
   * @param {string} method
   * @param {string} path
   * @param {Sent} options
   * @param {number} silenceMs
   */
  async #send(method, path, options, silenceMs) {
    const token = this.token;
    try {
      return await this.#exchange(method, path, options, silenceMs, token);
    } catch (problem) {
      const ofToken = problem instanceof Problem && problem.code === "unauthenticated" && !BY_PASSWORD.includes(path);
      if (!token || !ofToken) throw problem;
      const next = await this.#successorOf(token);
      if (next) return this.#exchange(method, path, options, silenceMs, next);
      this.#settings.onrevoked?.(token);
      // What is public can still be read without it.
      if (method !== "GET" || this.token === token) throw problem;
      return this.#exchange(method, path, options, silenceMs, this.token);
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Sent} options
   * @param {number} silenceMs
   * @param {Token} token
   */
  #exchange(method, path, options, silenceMs, token) {
    const { query, body, key, keepalive, signal } = options;
    const { language } = this.#settings;
    const headers = {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(language && { "Accept-Language": language }),
      ...(key && { "Idempotency-Key": key }),
    };
    // A page's `next` is a whole address. It is read from this server, whatever host it names.
    const url = address(`${this.#root}/${path.replace(/^(.*?\/api\/v1)?\//, "")}`, query);
    return exchange(url, { method, headers, keepalive, signal, cache: this.#cache, body: encoded(body) }, silenceMs);
  }

  /** All who find a token expired share one refresh, since a refresh token is good only once. @param {string} token */
  async #successorOf(token) {
    const { refresh } = this.#settings;
    if (!refresh) return undefined;
    if (this.token !== token) return this.token;
    if (this.#renewal?.token !== token) {
      const renew = async () => {
        const next = await refresh();
        if (next && this.token === token) this.token = next;
        return next;
      };
      const next = renew().catch((cause) => {
        this.#renewal = null;
        throw Object.assign(new Problem({ code: "offline", detail: `The token was not refreshed: ${cause}` }), {
          cause,
        });
      });
      this.#renewal = { token, next };
    }
    return this.#renewal.next;
  }

  /**
   * Waits a little longer at random, so that a server which comes back is not met by everyone at once.
   * @param {number} tries
   * @param {Problem} problem
   * @param {AbortSignal} [signal]
   * @returns {Promise<void>}
   */
  #rest(tries, problem, signal) {
    const ms = Math.max(stepAt(RETRY_MS, tries), Math.min(problem.retryAfterSeconds * 1000, PATIENCE_MS));
    return new Promise((resolve) => {
      const rise = () => {
        clearTimeout(timer);
        this.#sleepers.delete(rise);
        signal?.removeEventListener("abort", rise);
        resolve();
      };
      const timer = setTimeout(rise, ms * (1 + Math.random() / 4));
      this.#sleepers.add(rise);
      signal?.addEventListener("abort", rise);
    });
  }

  /** @param {object} work @param {boolean} failing */
  #setFailing(work, failing) {
    const before = this.troubled;
    if (failing) this.#failing.add(work);
    else this.#failing.delete(work);
    if (this.troubled !== before) this.dispatchEvent(new Event("trouble"));
  }

  /** @param {Problem} problem */
  #described(problem) {
    problem.message = this.#settings.describe?.(problem) ?? problem.message;
    return problem;
  }
}
