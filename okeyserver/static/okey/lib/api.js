// The pages' client of the API, and the token that this browser holds.

import { Client } from "../client/client.js";
import { address, randomHex } from "../client/connection.js";
import { Problem } from "../client/problem.js";
import { describe } from "./refusals.js";
import { language } from "./words.js";

/** @import { Query } from "../client/connection.js" */

export { address, Problem, randomHex };

const ACCOUNT = "okey.account";

export const client = new Client("", {
  token: () => account()?.token,
  onrevoked(token) {
    if (account()?.token !== token) return;
    keepAccount(null);
    dispatchEvent(new Event("revoked"));
  },
  language,
  describe,
});

for (const change of ["online", "offline"]) addEventListener(change, () => client.wake());
document.addEventListener("visibilitychange", () => document.hidden || client.wake());
addEventListener("storage", ({ key }) => key === ACCOUNT && dispatchEvent(new Event("account")));

export const call = client.call.bind(client);
/** @param {string} path @param {Query} [query] */
export const get = (path, query) => call("GET", path, { query });
/** For what a page cannot be drawn without: it never gives up. @param {string} path @param {Query} [query] */
export const load = (path, query) => call("GET", path, { query, patienceMs: Infinity });
/** For a request that does no harm if it arrives twice. @param {string} path @param {unknown} [body] @param {Query} [query] */
export const post = (path, body, query) => call("POST", path, { body, query, repeatable: true });
/** For a move or a new game, under a key that makes it count once. @param {string} path @param {unknown} [body] */
export const postOnce = (path, body) => call("POST", path, { body, once: true });

/** Every page of a list. @param {string} path @param {Query} [filters] */
export async function loadAll(path, filters) {
  const entries = [];
  for (let query = { limit: 100, ...filters }; ; ) {
    const { results, next } = await load(path, query);
    entries.push(...results);
    if (!next) return entries;
    query = { ...query, ...Object.fromEntries(new URL(next).searchParams) };
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** For `catch`: gives null for a refusal with one of these codes. @param {string[]} codes */
export function ignoring(...codes) {
  return (/** @type {unknown} */ problem) => {
    if (problem instanceof Problem && codes.includes(problem.code)) return null;
    throw problem;
  };
}

/** Null before the first game. @returns {Api["SignedIn"] | null} */
export function account() {
  return JSON.parse(localStorage.getItem(ACCOUNT) ?? "null");
}

/** @param {Api["SignedIn"] | null} signedIn */
export function keepAccount(signedIn) {
  localStorage.setItem(ACCOUNT, JSON.stringify(signedIn));
  dispatchEvent(new Event("account"));
}

/** @type {Promise<void> | null} */
let signingUp = null;

/** Makes a visitor a guest. Callers at the same time share one. @param {string} [name] */
export async function needAccount(name) {
  if (account()) return;
  signingUp ??= post("/auth/guest", { name: name?.trim() || undefined, device: deviceName() })
    .then((guest) => keepAccount(account() ?? guest))
    .finally(() => {
      signingUp = null;
    });
  await signingUp;
}

/** Such as "Firefox · Android", for the list of devices. Later names also stand in the earlier ones' user agents. */
export function deviceName() {
  /** @param {string[]} names */
  const first = (...names) => names.find((name) => navigator.userAgent.includes(name));
  const browser = first("Edg", "Firefox", "Chrome", "Safari")?.replace("Edg", "Edge");
  return [browser, first("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")].filter(Boolean).join(" · ");
}
