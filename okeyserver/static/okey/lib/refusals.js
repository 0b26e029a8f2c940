// Says why a request failed. The server words its refusals in the reader's language, so they are shown as they come.

import { language, t, tOr } from "./words.js";

const TILE = /\b([YBKR])(\d\d?)\b/g;

/**
 * The pages have words of their own only where no sentence came, or where they know more than the server: that a token
 * was this browser's login, and that a string was typed into a form.
 * @param {import("../client/problem.js").Problem} problem
 */
export function describe({ code, status, facts, detail, retryAfterSeconds }) {
  if (!detail || facts.proxy || code === "offline" || code === "unauthenticated")
    return tOr(`error.${code}`, t("error.unavailable"));
  if (facts.expected === "str" && "maximum" in facts) return t("error.too_long", facts);
  if (code === "invalid_record") return t("error.invalid_record", { detail });
  if (code === "rate_limited" && "seconds" in facts) return `${detail} ${whenToTry(retryAfterSeconds)}`;
  return status === 422 ? withTileNames(detail) : detail;
}

/** "red 5" for "R5". @param {string} sentence */
function withTileNames(sentence) {
  const named = sentence.replace(TILE, (_, colour, number) => `${t(`tile.${colour}`)} ${number}`);
  return named.replace(/^./, (letter) => letter.toLocaleUpperCase(language));
}

/** @param {number} seconds */
function whenToTry(seconds) {
  const clock = new Intl.RelativeTimeFormat(language);
  const when = seconds < 60 ? clock.format(seconds || 1, "second") : clock.format(Math.ceil(seconds / 60), "minute");
  return t("error.try_again", { when });
}
