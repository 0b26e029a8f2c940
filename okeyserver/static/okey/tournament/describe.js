// A tournament in words: what kind it is, and how far it has got.

import { h } from "../lib/dom.js";
import { drawFacts, gameName, paceName, ruleName, ruleValue } from "../lib/settings.js";
import { day, language, t } from "../lib/words.js";

/** @typedef {Api["TournamentSummary"]} Summary */

/** @param {string} time */
const moment = (time) =>
  new Date(time).toLocaleString(language, {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "2-digit",
    minute: "2-digit",
  });

/** @param {string} key which has a `.one` beside it @param {number} count */
export const counted = (key, count) => t(count === 1 ? `${key}.one` : key, { count: count.toLocaleString(language) });

/** Such as "Classic · Swiss · Duplicate". @param {Summary} summary */
export const kindOf = (summary) =>
  [gameName(summary), t(`tournament.system.${summary.system}`), summary.duplicate && t("tournament.duplicate")]
    .filter(Boolean)
    .join(" · ");

/** @param {Summary} summary */
export const stageOf = (summary) =>
  t(
    summary.system === "knockout" && summary.stage === summary.stages ? "tournament.final" : "tournament.stage_of",
    summary,
  );

/** @param {Summary} summary */
export function progressOf(summary) {
  const { status, stage, starts_at: start, tables_in_play: playing } = summary;
  if (status === "cancelled") return t("tournament.cancelled");
  if (status === "finished") return t("tournament.finished", { day: day(summary.ended_at ?? summary.created_at) });
  if (status === "waiting" && start && Date.parse(start) < Date.now()) return t("tournament.overdue");
  if (status === "waiting") return start ? t("tournament.starts_at", { time: moment(start) }) : t("tournament.open");
  if (summary.awaits_advance) return t("tournament.stage_over", summary);
  if (!stage || !playing) return t("tournament.seating");
  return `${stageOf(summary)} · ${counted("tournament.tables_in_play", playing)}`;
}

/** How it is seated and scored, and everything that was chosen for it. @param {Summary} summary */
export function drawRules(summary) {
  const { system, duplicate, rules } = summary;
  const scoring = duplicate ? "duplicate" : rules.teams ? "teams" : "plain";
  /** @param {boolean} so */
  const yes = (so) => t(so ? "yes" : "no");
  return h(
    ".rules",
    h("p", h("b", t(`tournament.system.${system}`), ". "), t(`tournament.system.${system}.about`)),
    h("p", h("b", t("tournament.points"), ". "), t(`tournament.scoring.${scoring}`)),
    h("p", h("b", t("tournament.score"), ". "), t("tournament.scoring.ties")),
    h("p", t("tournament.absence")),
    drawFacts([
      [t("tournament.stages"), summary.stages],
      [t("tournament.auto_advance"), yes(summary.auto_advance)],
      [t("settings.public"), yes(summary.visibility === "public")],
      [t("settings.clock"), t("settings.seconds", { seconds: summary.turn_seconds })],
      [t("settings.pace"), paceName(summary.bot_delay_ms)],
      [t("settings.break"), t("settings.seconds", { seconds: summary.break_seconds })],
      ...Object.entries(rules).map(([name, value]) => [ruleName(name), ruleValue(name, value)]),
    ]),
  );
}
