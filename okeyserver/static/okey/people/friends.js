// The player's friends, read whole, since those who are online go first.

import { loadAll } from "../lib/api.js";
import { language, playerName } from "../lib/words.js";

/** @param {Record<string, string>} [filters] @returns {Promise<Api["FriendEntry"][]>} */
export async function readFriends(filters) {
  const byName = new Intl.Collator(language).compare;
  return (await loadAll("/me/friends", filters)).sort(
    (one, other) => other.online - one.online || byName(playerName(one.player), playerName(other.player)),
  );
}
