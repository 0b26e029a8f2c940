// The house rules in the form for a new table. They come from GET /variants, so a new one needs only its words.

import { button, h, patch } from "../lib/dom.js";
import { select } from "../lib/forms.js";
import { ruleName, ruleValue } from "../lib/settings.js";
import { t, tOr } from "../lib/words.js";
import { OFFERS } from "./variants.js";

/** @import { Rules, RuleValue } from "../lib/settings.js" */
/** @typedef {Api["OptionView"]} Option */

export class HouseRules {
  about = h("p.soft");
  element = h(".house-rules");
  /** What the player has set by hand. It holds for every game that has such a rule. @type {Rules} */
  #edits = {};
  #changes = h("p.changes");
  #offer = "";
  #variants;
  #suggested;

  /** @param {Api["VariantView"][]} variants @param {Rules} [suggested] numbers to ask for in every game that has them */
  constructor(variants, suggested = {}) {
    this.#variants = variants;
    this.#suggested = suggested;
  }

  get offer() {
    return this.#offer;
  }

  get #named() {
    return { ...OFFERS[this.#offer].rules, ...this.#suggested };
  }

  get variant() {
    const { variant } = OFFERS[this.#offer];
    return /** @type {Api["VariantView"]} */ (this.#variants.find(({ name }) => name === variant));
  }

  /** @returns {Rules} */
  get rules() {
    const wished = { ...this.#named, ...this.#edits };
    return Object.fromEntries(
      this.variant.options.map(({ name, default: preset }) => [name, name in wished ? wished[name] : preset]),
    );
  }

  /** @param {string} offer */
  choose(offer) {
    this.#offer = offer;
    const named = this.#named;
    const { variant } = this;
    // What makes a game the one that was chosen outranks an earlier edit: Partnership has partners.
    for (const [name, value] of Object.entries(named)) if (typeof value !== "number") delete this.#edits[name];
    if (variant.rules.teams) delete this.#edits.teams;
    // A number that the game is named for is asked for outside the fold.
    const inSight = variant.options.filter(({ name }) => typeof named[name] === "number");
    const folded = variant.options.filter((option) => !inSight.includes(option));
    const open = this.element.querySelector("details")?.open;
    const [shown, hidden] = [inSight, folded].map((options) => options.map((option) => this.#drawOption(option)));
    patch(this.about, tOr(`offer.${offer}.about`, tOr(`variant.${variant.name}.about`, variant.description)));
    this.element.replaceChildren(
      ...shown,
      h("details", { open }, h("summary", t("menu.rules")), hidden),
      this.#changes,
    );
    this.#drawChanges();
  }

  /** Shows rules that were chosen earlier, under the name that fits them best. @param {{variant: string, rules: Rules}} game */
  adopt({ variant, rules }) {
    const fits = (/** @type {string} */ offer) =>
      OFFERS[offer].variant === variant &&
      Object.entries(OFFERS[offer].rules).every(([name, value]) => typeof value === "number" || rules[name] === value);
    this.#offer = Object.keys(OFFERS).findLast(fits) ?? variant;
    const usual = this.rules;
    this.#edits = Object.fromEntries(Object.entries(rules).filter(([name, value]) => value !== usual[name]));
    this.choose(this.#offer);
  }

  /** @param {Option} option */
  #drawOption({ name, type, minimum, maximum, nullable, choices, description }) {
    const value = this.rules[name];
    /** @param {(input: HTMLInputElement) => RuleValue} read */
    const edit = (read) => ({
      "data-rule": name,
      oninput: (/** @type {Event} */ { target }) => {
        this.#edits[name] = read(/** @type {HTMLInputElement} */ (target));
        this.#drawChanges();
      },
    });
    const range = { min: minimum, max: maximum, required: !nullable, placeholder: nullable && "∞" };
    const words = choices?.map((choice) => [choice, ruleValue(name, choice)]);
    const control = words?.length
      ? select(
          edit((input) => input.value),
          words,
          value,
        )
      : type === "boolean"
        ? h("input", { type: "checkbox", checked: value, ...edit((input) => input.checked) })
        : h("input", {
            type: "number",
            value,
            ...range,
            ...edit((input) => (input.value ? input.valueAsNumber : null)),
          });
    return h("label.option", h("span", ruleName(name, description)), control);
  }

  /** A rule that is folded away must not surprise anyone. */
  #drawChanges() {
    /** @type {Record<string, unknown>} */
    const usual = { ...this.variant.rules, ...this.#named };
    const changed = Object.entries(this.rules).filter(
      ([name, value]) => value !== usual[name] && !(name in this.#suggested),
    );
    const reset = () => {
      this.#edits = {};
      this.choose(this.#offer);
    };
    patch(
      this.#changes,
      changed.length > 0 && [t("new.changed", { count: changed.length }), " ", button(".link", t("new.reset"), reset)],
    );
  }
}
