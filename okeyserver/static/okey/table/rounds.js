// What to call a round.

import { t } from "../lib/words.js";

const LAST_ROUND = 100;

/**
 * "Round 3 of 11" where the match has a length, and "Round 3" where the scores alone end it.
 * A round of 101 that is void is dealt again, and so makes the match one longer.
 * @param {Dealt} view
 */
export function roundName({ rules, round: { number }, rounds_scored: scored, last_round: last }) {
  const voided = number - scored - (last?.round === number && last.reason !== "match_over" ? 0 : 1);
  const limit = Number(rules.rounds ?? rules.max_rounds);
  const endless = limit === LAST_ROUND && rules.stop_at_zero !== false;
  return t(endless ? "round" : "round.of", {
    number,
    rounds: Math.min(LAST_ROUND, limit + ("rounds" in rules ? Math.max(0, voided) : 0)),
  });
}
