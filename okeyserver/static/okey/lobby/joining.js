// Joining a table or a tournament by whatever a friend has sent: its code, or any link to it.

import { account, get, needAccount, Problem, post, randomHex } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field, form, nameInput } from "../lib/forms.js";
import { go } from "../lib/navigation.js";
import { openDialog } from "../lib/notices.js";
import { playAddress } from "../lib/shell.js";
import { tournamentAddress } from "../lib/summons.js";
import { t } from "../lib/words.js";

const LINK = /\/(?<page>play|replay|tournaments)\/(?<id>[\w-]+)\/?(?<query>\?[\w=&%-]*)?/;

export function openJoin() {
  const input = h("input", { name: "code", required: true, autocomplete: "off", autocapitalize: "characters" });
  const name = !account() && field(t("waiting.your_name"), nameInput());
  openDialog(t("home.join"), form(t("games.join"), join, field(t("home.code"), input), name));
}

/** @param {Record<string, string>} values */
async function join({ code: typed, name }) {
  const link = typed.match(LINK)?.groups;
  if (link && link.page !== "play") return go(`/${link.page}/${link.id}${link.query ?? ""}`);
  const code = link ? new URLSearchParams(link.query).get("code") : typed.trim();
  if (link && !code) return go(playAddress(link.id));
  try {
    await needAccount(name);
    await go(playAddress((await post("/games/join", { code, entropy: randomHex() })).id));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    // With no seat to be had, the link still shows the table.
    const seatless = ["forbidden", "game_full", "already_started", "game_over"].includes(problem.code);
    if (link && seatless) return go(playAddress(link.id, code));
    const [tournament] = !link && problem.code === "not_found" ? (await get("/tournaments", { code })).results : [];
    if (tournament) return go(tournamentAddress(tournament.id, code));
    if (problem.code === "not_found" || problem.field === "code") problem.message = t("home.no_such_code");
    throw problem;
  }
}
