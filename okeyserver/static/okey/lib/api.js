// @ts-nocheck
// The public API, and the token that this browser holds.

import { t, tOr } from "./words.js";

const ROOT = "/api/v1";
const RETRY_MS = [400, 1500, 4000];
const DETAILED = ["invalid", "invalid_record", "too_large", "rate_limited"];

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const randomHex = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16)).join("");

/** A refusal, with a `message` in the reader's language. */
export class Problem extends Error {
  constructor({ code, detail = "", status = 0, errors }) {
    const general = DETAILED.includes(code) ? `${t(`error.${code}`)} ${detail}` : tOr(`error.${code}`, detail);
    super(tOr(`error.${code}.${Object.keys(errors ?? {})[0]}`, general));
    Object.assign(this, { code, status });
  }

  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

/** `{token, player}`, or null before the first game. */
export function account() {
  return JSON.parse(localStorage.getItem("okey.account"));
}

export function keepAccount(signedIn) {
  localStorage.setItem("okey.account", JSON.stringify(signedIn));
  dispatchEvent(new Event("account"));
}

export async function needAccount(name) {
  if (!account()) keepAccount(await post("/auth/guest", name ? { name } : {}));
}

export function address(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null));
  return String(given) ? `${path}?${given}` : path;
}

export const apiAddress = (path, query) => address(ROOT + path, query);

export async function request(method, path, { query, body, headers, keepalive } = {}) {
  const token = account()?.token;
  const response = await fetch(apiAddress(path, query), {
    method,
    keepalive,
    body: body instanceof Blob ? body : JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }), ...headers },
  }).catch(() => {
    throw new Problem({ code: "offline" });
  });
  if (response.ok) return response;
  if (response.status === 401 && path === "/auth/login") throw new Problem({ code: "wrong_password", status: 401 });
  if (response.status === 401 && token) {
    keepAccount(null);
    if (method === "GET") return request(method, path, { query });
  }
  const problem = await response.json().catch(() => ({ code: "unavailable" }));
  throw new Problem({ ...problem, status: response.status });
}

export async function call(method, path, options) {
  const response = await request(method, path, options);
  return response.status === 204 ? null : response.json();
}

export const get = (path, query) => call("GET", path, { query });
export const post = (path, body, query) => call("POST", path, { body, query });

/** For a move or a new game: asks again if the answer is lost, under a key that makes it count once. */
export async function postOnce(path, body) {
  const headers = { "Idempotency-Key": randomHex() };
  for (const wait of RETRY_MS) {
    try {
      return await call("POST", path, { body, headers });
    } catch (problem) {
      if (!problem.passing) throw problem;
      await pause(wait);
    }
  }
  return call("POST", path, { body, headers });
}
