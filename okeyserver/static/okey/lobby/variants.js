// The games that the lobby offers: each variant, and the sets of house rules that people know by name.

import { address } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { gameName } from "../lib/settings.js";
import { t, variantName } from "../lib/words.js";

/** @typedef {{variant: string, rules: import("../lib/settings.js").Rules, name?: string, matched?: boolean}} Offer */

// The front is drawn before the server has answered, so the variants are named here. A test holds them to its list.
export const VARIANTS = ["classic", "101", "partnership", "canak", "casual"];
/** @type {Record<string, string>} */
export const EMBLEMS = { classic: "R7 R8 R9", 101: "K10 B1", partnership: "B7 B7", canak: "Y13 K8", casual: "J" };

/** A search can ask for those that are `matched`. @type {Record<string, Offer>} */
export const OFFERS = {
  ...Object.fromEntries(VARIANTS.map((variant) => [variant, { variant, rules: {}, matched: true }])),
  esli_101: { variant: "101", rules: { teams: true }, matched: true },
  katlamali_101: { variant: "101", rules: { escalating: true }, matched: true },
  esli_katlamali_101: { variant: "101", rules: { teams: true, escalating: true }, matched: true },
  renkli: { variant: "classic", rules: { red_black_double: true } },
  fixed_rounds: { variant: "classic", rules: { stop_at_zero: false, max_rounds: 10 }, name: t("offer.fixed_rounds") },
};

/** The choices for a menu of games. @param {(offer: Offer) => unknown} [keep] */
export function offerChoices(keep = () => true) {
  // An object lists the key "101" first, wherever it was written.
  const keys = new Set([...VARIANTS, ...Object.keys(OFFERS)]);
  return [...keys].filter((key) => keep(OFFERS[key])).map((key) => [key, OFFERS[key].name ?? gameName(OFFERS[key])]);
}

export const variantChoices = () => VARIANTS.map((variant) => [variant, variantName(variant)]);

/**
 * Links that each set `name` in the section's query.
 * @param {string} path
 * @param {Visit["query"]} query
 * @param {string} name
 * @param {(string | undefined)[][]} choices each a value and its label
 */
export function drawTabs(path, query, name, choices) {
  const tabs = choices.map(([value, label]) =>
    h("a", { href: address(path, { ...query, [name]: value }), "aria-current": query[name] === value }, label),
  );
  return h("nav.tabs", { "aria-label": t(`tabs.${name}`) }, tabs);
}
