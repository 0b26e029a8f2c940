// One try at a request. A network that has died often says nothing, so silence counts as failure.

import { Problem, problemIn } from "./problem.js";

/**
 * Resolves when the answer begins. Its body then fails, too, after `silenceMs` with no byte.
 * @param {string} url
 * @param {RequestInit} init
 * @param {number} silenceMs
 */
export async function exchange(url, init, silenceMs) {
  const connection = new AbortController();
  /** @template T @param {Promise<T>} step @returns {Promise<T>} */
  const inTime = async (step) => {
    let hangUp = () => {};
    /** @type {Promise<never>} */
    const hungUp = new Promise((_, reject) => {
      hangUp = () => {
        connection.abort();
        reject(connection.signal.reason);
      };
    });
    const timer = setTimeout(hangUp, silenceMs);
    init.signal?.addEventListener("abort", hangUp);
    if (init.signal?.aborted) hangUp();
    try {
      // In Node, a read that is aborted just as its answer ends may never settle.
      return await Promise.race([step, hungUp]);
    } catch (cause) {
      throw Object.assign(new Problem({ code: "offline", detail: "The server cannot be reached." }), { cause });
    } finally {
      clearTimeout(timer);
      init.signal?.removeEventListener("abort", hangUp);
    }
  };

  const response = await inTime(fetch(url, { ...init, redirect: "manual", signal: connection.signal }));
  const type = response.headers.get("Content-Type") ?? "";
  async function* chunks() {
    const reader = response.body?.getReader();
    try {
      while (reader) {
        const { value } = await inTime(reader.read());
        if (!value) return;
        yield value;
      }
    } finally {
      // A follower who stops between two chunks must not leave the connection open.
      reader?.cancel().catch(() => {});
    }
  }
  /** JSON, a file or null. @returns {Promise<any>} */
  async function whole() {
    const parts = [];
    for await (const chunk of chunks()) parts.push(chunk);
    const body = new Blob(parts, { type });
    // JSON that does not parse was cut short on the way.
    if (/^application\/(problem\+)?json/.test(type)) return inTime(body.text().then(JSON.parse));
    return body.size ? body : null;
  }

  // The API never answers with a web page. A hotel's network that wants a login does.
  if (!response.ok || type.includes("text/html")) throw problemIn(response, await whole());
  return { status: response.status, chunks, whole };
}
