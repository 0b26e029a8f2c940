// @ts-nocheck
// Follows a Server-Sent Events route for as long as it takes.

import { account, apiAddress, post } from "./api.js";

const LONGEST_WAIT_MS = 8000;

/**
 * EventSource would reconnect with its old ticket, which expires, so each connection is made afresh.
 * `query()` says where to resume. Returns a function that stops it.
 */
export function follow(path, { query = () => ({}), onevent, onstate = () => {} }) {
  let source,
    timer,
    attempt = 0,
    failures = 0;

  function close() {
    source?.close();
    clearTimeout(timer);
    return ++attempt;
  }

  function retry() {
    close();
    onstate(false);
    timer = setTimeout(connect, Math.min(LONGEST_WAIT_MS, 500 * 2 ** failures++));
  }

  async function connect() {
    const mine = close();
    const pass = account() ? await post("/auth/stream-ticket").catch(() => null) : {};
    if (mine !== attempt) return;
    if (!pass) return retry();
    source = new EventSource(apiAddress(path, { ...query(), ticket: pass.ticket }));
    source.onmessage = (message) => onevent(JSON.parse(message.data));
    source.onerror = retry;
    source.onopen = () => {
      failures = 0;
      onstate(true);
    };
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("offline", retry, { signal });
  addEventListener("online", connect, { signal });
  // A phone that slept may hold a dead connection that never says so.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
  connect();
  return () => {
    listening.abort();
    close();
  };
}
