// What only the organiser can do.

import { ignoring } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { fullName } from "../lib/names.js";
import { choose, confirmed, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { counted } from "./describe.js";
import { joinWith } from "./entry.js";
import { openSettings } from "./form.js";
import { isIn } from "./tournament.js";

/** @import { Tournament } from "./tournament.js" */

/** @param {Tournament} tournament */
export function drawOrganiser(tournament) {
  const { status, stage, awaits_advance: waits } = tournament.summary;
  if (!tournament.organising || tournament.over) return null;
  const next = t("tournament.advance", { stage: stage + 1 });
  return [
    h("h2", t("tournament.organising")),
    h("p.soft", drawAdvice(tournament)),
    status === "waiting" && button(".primary", t("tournament.start"), () => start(tournament)),
    waits && button(".primary", next, () => advance(tournament)),
    h(
      ".row.foot",
      button("", t("tournament.edit"), () => openSettings(tournament)),
      !tournament.own &&
        tournament.takesEntrants &&
        button("", t("tournament.form.playing"), () => joinWith(tournament)),
      button(".link", t("tournament.cancel"), () => cancel(tournament)),
    ),
  ];
}

/** @param {Tournament} tournament */
function drawAdvice({ summary }) {
  if (summary.status === "waiting") return t(summary.starts_at ? "tournament.advice.timed" : "tournament.advice.start");
  if (summary.awaits_advance) return t("tournament.advice.advance");
  if (summary.stage === summary.stages) return t("tournament.advice.last");
  return t(summary.auto_advance ? "tournament.advice.automatic" : "tournament.advice.manual");
}

const start = trying(async (/** @type {Tournament} */ tournament) => {
  const entered = [...tournament.lines.values()].filter(isIn);
  const open = entered.filter(({ state, asked }) => state === "unpaired" && !asked).length;
  const left = entered.filter(({ asked }) => asked).length + (open % 2);
  const meaning = [t("tournament.start.how"), left > 0 && counted("tournament.start.unpaired", left)];
  const label = t("tournament.start");
  if (!(await confirmed(label, meaning.filter(Boolean).join(" "), label))) return;
  await tournament.command("POST", "/start").catch(ignoring("already_started"));
});

const advance = trying(async (/** @type {Tournament} */ tournament) => {
  // The stage in play is then the one that was asked for, by a try whose answer was lost or from another device.
  await tournament.command("POST", "/advance").catch(ignoring("stage_in_play"));
});

const cancel = trying(async (/** @type {Tournament} */ tournament) => {
  const meaning = t(tournament.summary.stage ? "tournament.cancel.late" : "tournament.cancel.early");
  /** @type {[string, boolean][]} */
  const choices = [
    [t("tournament.cancel.keep"), false],
    [t("tournament.cancel"), true],
  ];
  if (await choose(t("tournament.cancel"), meaning, choices)) await tournament.command("DELETE", "");
});

export const remove = trying(
  async (/** @type {Tournament} */ tournament, /** @type {Api["PlayerName"][]} */ players) => {
    const title = t("tournament.remove", { name: players.map(fullName).join(" & ") });
    const meaning = t(players.length > 1 ? "tournament.remove.pair" : "tournament.remove.how");
    /** @type {[string, string][]} */
    const choices = players.map((player) => [players.length > 1 ? fullName(player) : t("waiting.remove"), player.id]);
    const player = await choose(title, meaning, [...choices, [t("cancel"), ""]]);
    if (player) await tournament.command("POST", "/remove", { player });
  },
);
