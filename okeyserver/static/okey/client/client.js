// The one place that talks to the server: timeouts, retries and streams that resume. It knows nothing of a page.

import { eventsIn } from "./events.js";
import { exchange } from "./exchange.js";
import { Problem } from "./problem.js";

// A server that is only slow gets longer at each try.
const ANSWER_MS = [5000, 10_000, 20_000];
const RETRY_MS = [400, 1000, 2000, 4000];
const PATIENCE_MS = 25_000;
// The server pings a stream that has been silent for five seconds.
const STREAM_SILENCE_MS = 12_000;

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * @typedef {object} Options
 * @property {Query} [query]
 * @property {unknown} [body] JSON, or a Blob
 * @property {Record<string, string>} [headers]
 * @property {boolean} [repeatable] whether it is safe to send twice; by default, all but a POST are
 * @property {boolean} [once] sends an Idempotency-Key, which makes a move or a new game repeatable
 * @property {number} [patienceMs] how long to go on trying
 * @property {number} [answerMs] how long one try may be silent
 * @property {AbortSignal} [signal] stops the trying
 * @property {boolean} [keepalive] lets the request outlive the page
 */

/**
 * @typedef {object} Follower
 * @property {() => Query} [query] says where to resume, and is asked at each connection
 * @property {(event: any) => void} onevent
 * @property {() => void} [onping]
 * @property {(connected: boolean) => void} [onstate] hears of each connection and each failed try
 * @property {(problem: Problem) => void} [onrefused] hears why the stream has ended for good
 */

export const randomHex = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16)).join("");

/** `path` with those of `query` that have a value. @param {string} path @param {Query} [query] */
export function address(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** @param {number[]} steps @param {number} tries */
const stepAt = (steps, tries) => steps[Math.min(tries, steps.length - 1)];

/** Dispatches "trouble" whenever `troubled` changes. */
export class Client extends EventTarget {
  /** The requests and streams that have failed and are being tried again. */
  #failing = new Set();
  /** What `wake` calls. @type {Set<() => void>} */
  #sleepers = new Set();
  #settings;

  /**
   * @param {object} settings
   * @param {string} settings.root such as "https://okey.example/api/v1"
   * @param {() => string | undefined} [settings.token]
   * @param {(token: string) => void} [settings.onrevoked] hears that a token is no longer good
   * @param {(problem: Problem) => string} [settings.describe] gives a problem its `message`
   * @param {Record<string, string>} [settings.headers]
   * @param {RequestCache} [settings.cache] none by default: a browser holds a cached request back behind a stalled twin
   */
  constructor(settings) {
    super();
    this.#settings = settings;
  }

  get troubled() {
    return this.#failing.size > 0;
  }

  /** Tries everything again now. A device that slept or changed network may hold dead connections. */
  wake() {
    for (const sleeper of [...this.#sleepers]) sleeper();
  }

  /** The answer's JSON, or null. @param {string} method @param {string} path @param {Options} [options] */
  async call(method, path, options) {
    const response = await this.request(method, path, options);
    return response.status === 204 ? null : response.json();
  }

  /**
   * The whole answer, or a `Problem` once the server has refused or patience has run out.
   * @param {string} method
   * @param {string} path
   * @param {Options} [options]
   */
  async request(method, path, options = {}) {
    const { once, repeatable = once || method !== "POST", patienceMs = PATIENCE_MS, signal } = options;
    const sent = { ...options, headers: { ...(once && { "Idempotency-Key": randomHex() }), ...options.headers } };
    const giveUpAt = Date.now() + patienceMs;
    try {
      for (let tries = 0; ; tries++) {
        try {
          const answer = await this.#send(method, path, sent, options.answerMs ?? stepAt(ANSWER_MS, tries));
          return await answer.whole();
        } catch (problem) {
          if (!(problem instanceof Problem)) throw problem;
          problem.repeated = tries > 0;
          if (!problem.passing || !repeatable || signal?.aborted || Date.now() >= giveUpAt)
            throw this.#described(problem);
          this.#setFailing(sent, true);
          await this.#rest(tries, problem);
        }
      }
    } finally {
      this.#setFailing(sent, false);
    }
  }

  /**
   * Follows a stream through every outage. Returns a function that stops it.
   * @param {string} path
   * @param {Follower} follower
   */
  follow(path, follower) {
    const following = new AbortController();
    this.#follow(path, follower, following.signal);
    return () => {
      following.abort();
      this.#setFailing(following.signal, false);
    };
  }

  /** @param {string} path @param {Follower} follower @param {AbortSignal} stopped */
  async #follow(path, { query, onevent, onping, onstate, onrefused }, stopped) {
    let tries = 0;
    while (!stopped.aborted) {
      const connection = new AbortController();
      const hangUp = () => connection.abort();
      stopped.addEventListener("abort", hangUp);
      this.#sleepers.add(hangUp);
      let failure = new Problem({ code: "offline" });
      try {
        const options = { query: { ...query?.(), with: "ping" }, signal: connection.signal };
        const answer = await this.#send("GET", path, options, STREAM_SILENCE_MS);
        this.#setFailing(stopped, false);
        onstate?.(true);
        for await (const { name, data } of eventsIn(answer.chunks())) {
          if (stopped.aborted) return;
          tries = 0;
          if (name === "message") onevent(data);
          else if (name === "ping") onping?.();
        }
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
      if (refused) return onrefused?.(this.#described(failure));
      onstate?.(false);
      await this.#rest(tries++, failure);
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Options} options
   * @param {number} silenceMs
   * @returns {ReturnType<typeof exchange>}
   */
  async #send(method, path, options, silenceMs) {
    const { query, body, keepalive, signal } = options;
    const settings = this.#settings;
    const token = settings.token?.();
    const headers = {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
      ...settings.headers,
      ...options.headers,
    };
    const cache = settings.cache ?? "no-store";
    const init = {
      method,
      headers,
      keepalive,
      signal,
      cache,
      body: body instanceof Blob ? body : JSON.stringify(body),
    };
    try {
      return await exchange(address(settings.root + path, query), init, silenceMs);
    } catch (problem) {
      // At the login, this refusal is about the password.
      if (token && problem instanceof Problem && problem.code === "unauthenticated" && path !== "/auth/login") {
        settings.onrevoked?.(token);
        // What is public can still be read without it.
        if (method === "GET" && settings.token?.() !== token) return this.#send(method, path, options, silenceMs);
      }
      throw problem;
    }
  }

  /**
   * Waits a little longer at random, so that a server which comes back is not met by everyone at once.
   * @param {number} tries
   * @param {Problem} problem
   * @returns {Promise<void>}
   */
  #rest(tries, problem) {
    const ms = Math.max(stepAt(RETRY_MS, tries), Math.min(problem.retryAfterSeconds * 1000, PATIENCE_MS));
    return new Promise((resolve) => {
      const rise = () => {
        clearTimeout(timer);
        this.#sleepers.delete(rise);
        resolve();
      };
      const timer = setTimeout(rise, ms * (1 + Math.random() / 4));
      this.#sleepers.add(rise);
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
