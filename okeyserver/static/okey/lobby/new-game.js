// @ts-nocheck
// Setting a table: the variant, its options, and who sits where. The options come from GET /variants.

import { nameInput } from "../lib/account.js";
import { account, get, needAccount, postOnce } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field, form, openDialog, select, trying } from "../lib/notices.js";
import { playAddress } from "../lib/shell.js";
import { t, tOr, variantName } from "../lib/words.js";

// Long enough to read a winning hand.
const BREAK_SECONDS = 8;
const CLOCKS = [15, 30, 60, 120];
const PACES = { slow: 1400, normal: 700, fast: 250 };
const OTHERS = ["right", "across", "left"];

export async function startGame(settings, name) {
  await needAccount(name);
  location.assign(playAddress((await postOnce("/games", { break_seconds: BREAK_SECONDS, ...settings })).id));
}

export const openNewGame = trying(async (first, { friends } = {}) => {
  const { results: variants } = await get("/variants");
  const find = (name) => variants.find((variant) => variant.name === name);
  const about = h("p.soft");
  const options = h(".options");
  const showVariant = (name) => {
    about.textContent = tOr(`variant.${name}.about`, find(name).description);
    options.replaceChildren(...find(name).options.map(drawOption));
  };
  showVariant(first);

  const submit = (values) => startGame(settingsFrom(values, find(values.variant)), values.name?.trim());
  const sitters = [
    ["open", t("new.friend")],
    ...["easy", "medium", "hard"].map((level) => [`bot:${level}`, t(`bot.${level}`)]),
  ];
  const clocks = [
    ["", t("new.automatic")],
    ["null", t("new.no_clock")],
    ...CLOCKS.map((seconds) => [seconds, t("new.seconds", { seconds })]),
  ];
  const paces = Object.entries(PACES).map(([pace, ms]) => [ms, t(`new.pace.${pace}`)]);
  const hints = [
    ["", t("new.automatic")],
    ["true", t("yes")],
    ["false", t("no")],
  ];
  const onchange = ({ target }) => showVariant(target.value);
  openDialog(
    t("new.title"),
    form(
      t("new.create"),
      submit,
      !account() && field(t("waiting.your_name"), nameInput()),
      field(
        t("new.variant"),
        select(
          { name: "variant", onchange },
          variants.map(({ name }) => [name, variantName(name)]),
          first,
        ),
      ),
      about,
      h(
        ".trio",
        OTHERS.map((place) =>
          field(t(`new.${place}`), select({ name: place }, sitters, friends ? "open" : "bot:medium")),
        ),
      ),
      h("details", h("summary", t("menu.rules")), options),
      h(
        "details",
        h("summary", t("new.table")),
        h(
          ".trio",
          field(t("clock"), select({ name: "turn_seconds" }, clocks)),
          field(t("new.pace"), select({ name: "bot_delay_ms" }, paces, PACES.normal)),
          field(t("new.hints"), select({ name: "hints" }, hints)),
        ),
        h("label.check", h("input", { type: "checkbox", name: "public" }), t("new.public")),
      ),
    ),
  );
});

function drawOption({ name, default: preset, minimum, maximum, nullable, description }) {
  const label = tOr(`rule.${name}`, description);
  const input =
    typeof preset === "boolean"
      ? { type: "checkbox", checked: preset }
      : {
          type: "number",
          min: minimum,
          max: maximum,
          value: preset,
          required: !nullable,
          placeholder: nullable && "∞",
        };
  return h("label.option", h("span", label), h("input", { name: `rule.${name}`, ...input }));
}

function settingsFrom(values, variant) {
  const json = (name) => (values[name] ? JSON.parse(values[name]) : undefined);
  const rule = ({ name, default: preset }) => {
    const typed = values[`rule.${name}`];
    return [name, typeof preset === "boolean" ? Boolean(typed) : typed ? Number(typed) : null];
  };
  return {
    variant: variant.name,
    rules: Object.fromEntries(variant.options.map(rule)),
    seats: ["me", ...OTHERS.map((place) => values[place])],
    visibility: values.public ? "public" : "private",
    turn_seconds: json("turn_seconds"),
    bot_delay_ms: json("bot_delay_ms"),
    hints: json("hints"),
  };
}
