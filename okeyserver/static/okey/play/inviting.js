// Keeping a seat for one player: someone met in a recent game, or anyone by their username.

import { account, get, Problem } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { field, form } from "../lib/forms.js";
import { drawName } from "../lib/names.js";
import { openDialog, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";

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
    const people = await recentCompany(game.view);
    const buttons = people.map((player) => button("", drawName(player), () => pick(player.id)));
    patch(recent, people.length > 0 && [h("h3", t("inviting.recent")), h(".row", buttons)]);
  })();
}

/** The people of this player's latest games who are not at this table yet. @param {View} view */
async function recentCompany(view) {
  /** @type {Api["Page_GameSummary_"]} */
  const { results } = await get("/games", { player: "me" });
  const here = [account()?.player.id, ...view.seats.map((seat) => seat.player?.id ?? seat.reserved_for)];
  const met = results.flatMap((game) => game.seats.flatMap(({ player }) => player ?? []));
  const people = new Map(met.filter(({ id }) => !here.includes(id)).map((player) => [player.id, player]));
  return [...people.values()].slice(0, MOST_RECENT);
}
