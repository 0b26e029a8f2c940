// A table's house rules and other settings, in words.

import { h } from "./dom.js";
import { t, tOr, variantName } from "./words.js";

/** @typedef {boolean | number | string | null} RuleValue */
/** @typedef {Record<string, RuleValue>} Rules */

export const PACES = { slow: 1400, normal: 700, fast: 250 };
export const CLOCKS = [15, 30, 60, 120];
// Long enough to read a winning hand.
export const BREAK_SECONDS = 8;

/** @param {number} delay a bot's, in milliseconds */
export function paceName(delay) {
  const pace = Object.entries(PACES).find(([, ms]) => ms === delay)?.[0];
  return pace ? t(`settings.pace.${pace}`) : t("settings.seconds", { seconds: delay / 1000 });
}

/** @param {string} name @param {string} [fallback] */
export const ruleName = (name, fallback = name) => tOr(`rule.${name}`, fallback);

/** @param {string} name @param {RuleValue} value */
export function ruleValue(name, value) {
  if (typeof value === "string") return tOr(`rule.${name}.${value}`, value);
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  return value === null ? t("settings.no_limit") : String(value);
}

/** What people call such a game: "Eşli 101" rather than "101". @param {{variant: string, rules?: Record<string, unknown>}} game */
export function gameName({ variant, rules = {} }) {
  const name = variantName(variant);
  const marks = ["red_black_double", "escalating", ...(variant === "partnership" ? [] : ["teams"])];
  return marks.filter((rule) => rules[rule]).reduce((game, rule) => t(`variant.with.${rule}`, { game }), name);
}

/** @param {Content[][]} facts each a name and a value */
export const drawFacts = (facts) =>
  h(
    "dl.facts",
    facts.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );

/** Everything that was chosen for the table. @param {View} view */
export function drawSettings(view) {
  /** @param {number} seconds */
  const time = (seconds) => t("settings.seconds", { seconds });
  return drawFacts([
    [t("settings.clock"), view.turn_seconds ? time(view.turn_seconds) : t("settings.no_clock")],
    [t("settings.hints"), t(view.hints ? "yes" : "no")],
    [t("chat.title"), t(`chat.mode.${view.chat}`)],
    [t("settings.public"), t(view.visibility === "public" ? "yes" : "no")],
    [t("rated"), t(view.rated ? "yes" : "no")],
    [t("settings.pace"), paceName(view.bot_delay_ms)],
    [t("settings.break"), time(view.break_seconds)],
    ...(view.status === "waiting" ? [[t("settings.autostart"), t(view.autostart ? "yes" : "no")]] : []),
    ...(view.stacked ? [[t("settings.stacked"), t("yes")]] : []),
    ...Object.entries(view.rules).map(([name, value]) => [ruleName(name), ruleValue(name, value)]),
  ]);
}
