// Keeping a seat for one player: a friend, someone met in a recent game, or anyone by their username.

import { account, get, Problem } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { field, form } from "../lib/forms.js";
import { drawName } from "../lib/names.js";
import { openDialog, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { readFriends } from "../people/friends.js";

const MOST_RECENT = 6;

/** @param {import("./game.js").Game} game @param {number} seat */
export function openInvitation(game, seat) {
  const invite = async (/** @type {string} */ player) => {
    await game.command("invite", { player, seat });
    dialog.close();
  };
  const byUsername = async (/** @type {Record<string, string>} */ { username }) => {
    try {
      await invite(`user:${username.trim().replace(/^@/, "")}`);
    } catch (problem) {
      if (problem instanceof Problem && problem.field === "player") problem.message = t("inviting.nobody");
      throw problem;
    }
  };
  const recent = h(".recent");
  const input = h("input", { name: "username", required: true, maxlength: 40, autocapitalize: "none" });
  const dialog = openDialog(
    t("inviting.title"),
    h("p.soft", t("inviting.how")),
    form(t("waiting.invite_one"), byUsername, field(t("account.username"), input)),
    recent,
  );
  const pick = trying(invite);
  trying(async () => {
    const [friends, met] = await Promise.all([readFriends({ state: "friends" }), recentCompany()]);
    const listed = new Set([account()?.player.id, ...game.view.seats.map((at) => at.player?.id ?? at.reserved_for)]);
    /** Each person once, and nobody who is at this table. @param {{player: Api["PlayerName"], online?: boolean | null}} entry */
    const drawOne = ({ player, online }) => {
      if (listed.has(player.id)) return [];
      listed.add(player.id);
      const presence = online && h("small.presence.online", t("friends.online"));
      return [button("", [drawName(player), presence], () => pick(player.id))];
    };
    /** @param {string} title @param {Content[]} buttons */
    const part = (title, buttons) => buttons.length > 0 && [h("h3", t(title)), h(".row", buttons)];
    patch(
      recent,
      part("friends.friends", friends.flatMap(drawOne)),
      part("inviting.recent", met.flatMap(drawOne).slice(0, MOST_RECENT)),
    );
  })();
}

/** The people of this player's latest games. */
async function recentCompany() {
  /** @type {Api["Page_GameSummary_"]} */
  const { results } = await get("/games", { player: "me" });
  return results.flatMap((game) => game.seats.flatMap(({ player }) => (player ? { player } : [])));
}
