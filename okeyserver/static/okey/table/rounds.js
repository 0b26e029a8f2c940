// What to call a round.

import { t } from "../lib/words.js";

const LAST_ROUND = 100;

/**
 * "Round 3 of 11" where the match has a length, and "Round 3" where the scores alone end it.
 * @param {Dealt} view
 * @param {number} [voided] the earlier rounds of 101 that did not count, each of which is dealt again
 */
export function roundName({ rules, round: { number } }, voided = 0) {
  const limit = Number(rules.rounds ?? rules.max_rounds);
  const endless = limit === LAST_ROUND && rules.stop_at_zero !== false;
  return t(endless ? "round" : "round.of", { number, rounds: Math.min(LAST_ROUND, limit + voided) });
}
