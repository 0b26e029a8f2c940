// The player's friends, read whole, since those who are online go first.

import { load } from "../lib/api.js";
import { language, playerName } from "../lib/words.js";

/** Every page of a list. @param {string} path @param {Record<string, string>} [filters] */
export async function readAll(path, filters = {}) {
  const entries = [];
  for (let query = { ...filters, limit: "100" }; ; ) {
    const { results, next } = await load(path, query);
    entries.push(...results);
    if (!next) return entries;
    query = { ...query, ...Object.fromEntries(new URL(next).searchParams) };
  }
}

/** @param {Record<string, string>} [filters] @returns {Promise<Api["FriendEntry"][]>} */
export async function readFriends(filters) {
  const byName = new Intl.Collator(language).compare;
  return (await readAll("/me/friends", filters)).sort(
    (one, other) => other.online - one.online || byName(playerName(one.player), playerName(other.player)),
  );
}
