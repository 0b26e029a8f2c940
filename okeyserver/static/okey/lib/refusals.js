// Says why a request failed, in the reader's language.

import { language, t, tOr } from "./words.js";

/** @import { Problem } from "../client/problem.js" */

// For these the server's sentence says more than the code can.
const DETAILED = ["invalid", "invalid_record", "too_large"];

/**
 * The most exact sentence that the facts can fill in: for the field or reason, then with the facts, then in general.
 * @param {Problem} problem
 */
export function describe({ code, field, facts, detail, retryAfterSeconds }) {
  if (code === "rate_limited") return limitReached(facts, retryAfterSeconds);
  const exact = tOr(`error.${code}.${field ?? facts.why}`, "", facts) || tOr(`error.${code}.facts`, "", facts);
  const general = tOr(`error.${code}`, detail);
  if (DETAILED.includes(code) && language === "en" && detail && !(field && exact)) return `${general} ${detail}`;
  return exact || general;
}

/** @param {Record<string, unknown>} facts @param {number} seconds */
function limitReached(facts, seconds) {
  const clock = new Intl.RelativeTimeFormat(language);
  const when = seconds < 60 ? clock.format(seconds || 1, "second") : clock.format(Math.ceil(seconds / 60), "minute");
  return tOr(`limit.${facts.name}`, t("error.rate_limited", { when }), { ...facts, when });
}
