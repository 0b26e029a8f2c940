// Says why a request failed. The server words its refusals in the reader's language, so most are shown as they come.

import { language, t, tOr } from "./words.js";

const TILE = /\b([YBKR])(\d\d?)\b/g;

/**
 * The pages have their own words where no sentence came, and where it is meant for a program: of a seq, a seat's
 * number, a token or a quota's name.
 * @param {import("../client/problem.js").Problem} problem
 */
export function describe({ code, status, facts, detail, retryAfterSeconds }) {
  if (code === "rate_limited") return limitReached(facts, retryAfterSeconds);
  if (code === "invalid" && "path" in facts) return tOr("error.too_long", detail, facts);
  return tOr(`error.${code}`, status === 422 ? withTileNames(detail) : detail, { detail });
}

/** "red 5" for "R5". @param {string} sentence */
function withTileNames(sentence) {
  const named = sentence.replace(TILE, (_, colour, number) => `${t(`tile.${colour}`)} ${number}`);
  return named.replace(/^./, (letter) => letter.toLocaleUpperCase(language));
}

/** @param {Record<string, unknown>} facts @param {number} seconds */
function limitReached(facts, seconds) {
  const clock = new Intl.RelativeTimeFormat(language);
  const when = seconds < 60 ? clock.format(seconds || 1, "second") : clock.format(Math.ceil(seconds / 60), "minute");
  return tOr(`limit.${facts.name}`, t("error.rate_limited", { when }), { ...facts, when });
}
