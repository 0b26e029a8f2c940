// What another player is to this one, and the buttons that change it. Each change is announced as a "ties" event.

import { account, call, get, needAccount } from "../lib/api.js";
import { button } from "../lib/dom.js";
import { fullName } from "../lib/names.js";
import { confirmed, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";

/** @typedef {Api["FriendEntry"]["state"] | "blocked" | "stranger"} Tie */

/** @param {Api["PlayerName"]} player @returns {Promise<Tie>} */
export async function tieTo({ id }) {
  if (!account()) return "stranger";
  const [friends, blocks] = await Promise.all(["/me/friends", "/me/blocks"].map((path) => get(path, { player: id })));
  return blocks.results.length ? "blocked" : (friends.results[0]?.state ?? "stranger");
}

/** @param {string} method @param {"friends" | "blocks"} list @param {Api["PlayerName"]} player */
async function change(method, list, player) {
  await needAccount();
  await call(method, `/me/${list}/${player.id}`);
  dispatchEvent(new CustomEvent("ties", { detail: list }));
}

/** @param {string} key @param {Api["PlayerName"]} player */
const isSure = (key, player) =>
  confirmed(t(`tie.${key}`), t(`tie.${key}_sure`, { name: fullName(player) }), t(`tie.${key}`));

/** @type {Record<string, (player: Api["PlayerName"]) => Promise<unknown>>} */
const ACTIONS = {
  add: (player) => change("PUT", "friends", player),
  accept: (player) => change("PUT", "friends", player),
  decline: (player) => change("DELETE", "friends", player),
  withdraw: (player) => change("DELETE", "friends", player),
  remove: async (player) => (await isSure("remove", player)) && change("DELETE", "friends", player),
  block: async (player) => (await isSure("block", player)) && change("PUT", "blocks", player),
  unblock: (player) => change("DELETE", "blocks", player),
};
const WAYS_ON = {
  stranger: ["add"],
  received: ["accept", "decline"],
  sent: ["withdraw"],
  friends: ["remove"],
  blocked: ["unblock"],
};

/** @param {string} action @param {Api["PlayerName"]} player */
export function tieButton(action, player) {
  const style = ["add", "accept"].includes(action) ? ".primary" : "";
  const act = trying(() => ACTIONS[action](player));
  return button(style, t(`tie.${action}`), act, { "data-key": action });
}

/** @param {Tie} tie @param {Api["PlayerName"]} player */
export const tieButtons = (tie, player) => WAYS_ON[tie].map((action) => tieButton(action, player));
