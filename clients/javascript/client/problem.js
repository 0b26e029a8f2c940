// Why a request failed: the server refused it, or no answer came.

/**
 * @typedef {object} ProblemDocument
 * @property {string} code the server's, or `offline` if no answer came
 * @property {number} [status]
 * @property {string} [detail]
 * @property {Record<string, string[]> | null} [errors]
 * @property {Record<string, unknown> | null} [facts]
 */

const SHORT_WAIT_SECONDS = 5;
/** What a proxy says that will not pass. @type {Record<number, string>} */
const PROXY_CODES = { 301: "moved", 308: "moved", 413: "too_large" };

export class Problem extends Error {
  name = "Problem";
  /** Whether an earlier try went unanswered. That try may have been carried out, and be the cause of this refusal. */
  repeated = false;

  /** @param {ProblemDocument} document @param {Headers} [headers] */
  constructor({ code, status = 0, detail = "", errors, facts }, headers) {
    super(detail || code);
    this.code = code;
    this.status = status;
    this.detail = detail;
    /** The field of the request that was wrong, if one was. */
    this.field = Object.keys(errors ?? {}).at(0);
    this.facts = facts ?? {};
    this.retryAfterSeconds = Number(headers?.get("Retry-After")) || 0;
  }

  /** Whether the same request may well succeed in a moment. */
  get passing() {
    // An overloaded server asks for a second or so. A quota that is used up asks for much longer.
    if (this.code === "rate_limited") return this.retryAfterSeconds <= SHORT_WAIT_SECONDS;
    return this.code === "offline" || this.code === "unavailable";
  }
}

/** The refusal in an answer. Anything else comes from a proxy on the way. @param {Response} response @param {any} body */
export function problemIn({ status, headers }, body) {
  if (headers.get("Content-Type")?.includes("problem+json") && body?.code) return new Problem(body, headers);
  const elsewhere = headers.get("Location");
  const detail = `The answer was ${status}${elsewhere ? `, which points to ${elsewhere}` : ""}.`;
  return new Problem({ code: PROXY_CODES[status] ?? "unavailable", status, detail, facts: { proxy: true } }, headers);
}
