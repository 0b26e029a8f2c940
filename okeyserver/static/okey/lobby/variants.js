// @ts-nocheck
// The variants in the order that the lobby offers them, and tabs for choosing among such things.

import { address } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { variantName } from "../lib/words.js";

export const VARIANTS = ["classic", "101", "partnership", "canak", "casual"];

export const variantChoices = () => VARIANTS.map((variant) => [variant, variantName(variant)]);

/** Links that each set `name` in the section's query. */
export function drawTabs(path, query, name, choices) {
  const tab = ([value, label]) =>
    h("a", { href: address(path, { ...query, [name]: value }), "aria-current": query[name] === value }, label);
  return h("nav.tabs", choices.map(tab));
}
