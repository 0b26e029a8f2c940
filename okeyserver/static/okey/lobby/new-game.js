// Setting a table: the game, its house rules, and who sits where.

import { account, get, needAccount, postOnce } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { check, field, form, nameInput, select } from "../lib/forms.js";
import { go } from "../lib/navigation.js";
import { openDialog, trying } from "../lib/notices.js";
import { PACES } from "../lib/settings.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { HouseRules } from "./house-rules.js";
import { offerChoices } from "./variants.js";

// Long enough to read a winning hand.
const BREAK_SECONDS = 8;
const CLOCKS = [15, 30, 60, 120];
const OTHERS = ["right", "across", "left"];

/** @param {Api["NewGame"]} settings @param {string} [name] for a visitor who is no guest yet */
export async function startGame(settings, name) {
  await needAccount(name);
  await go(playAddress((await postOnce("/games", { break_seconds: BREAK_SECONDS, ...settings })).id));
}

export const openNewGame = trying(async (/** @type {string} */ first, { friends } = { friends: false }) => {
  const house = new HouseRules((await get("/variants")).results);
  house.choose(first);
  const onchange = (/** @type {Event} */ { target }) => house.choose(/** @type {HTMLSelectElement} */ (target).value);
  const submit = (/** @type {Record<string, string>} */ values) =>
    startGame({ variant: house.variant.name, rules: house.rules, ...settingsFrom(values) }, values.name);
  openDialog(
    t("new.title"),
    form(
      t("new.create"),
      submit,
      !account() && field(t("waiting.your_name"), nameInput()),
      field(t("new.variant"), select({ onchange }, offerChoices(), first)),
      house.about,
      drawSitters(friends ? "open" : "bot:medium"),
      house.element,
      h("details", h("summary", t("new.table")), drawTableSettings()),
    ),
  );
});

/** @param {string} chosen */
function drawSitters(chosen) {
  const bots = ["easy", "medium", "hard"].map((level) => [`bot:${level}`, t(`bot.${level}`)]);
  const sitters = [["open", t("new.friend")], ...bots];
  return h(
    ".trio",
    OTHERS.map((place) => field(t(`new.${place}`), select({ name: place }, sitters, chosen))),
  );
}

function drawTableSettings() {
  const automatic = ["", t("new.automatic")];
  const clocks = CLOCKS.map((seconds) => [seconds, t("settings.seconds", { seconds })]);
  const paces = Object.entries(PACES).map(([pace, ms]) => [ms, t(`settings.pace.${pace}`)]);
  return [
    h(
      ".trio",
      field(
        t("settings.clock"),
        select({ name: "turn_seconds" }, [automatic, ["null", t("settings.no_clock")], ...clocks]),
      ),
      field(t("settings.pace"), select({ name: "bot_delay_ms" }, paces, PACES.normal)),
      field(t("settings.hints"), select({ name: "hints" }, [automatic, ["true", t("yes")], ["false", t("no")]])),
    ),
    check(t("new.public"), { name: "public" }),
    check(t("settings.autostart"), { name: "autostart", checked: true }),
  ];
}

/** @param {Record<string, string>} values @returns {Api["NewGame"]} */
function settingsFrom(values) {
  const json = (/** @type {string} */ name) => (values[name] ? JSON.parse(values[name]) : undefined);
  return {
    seats: ["me", ...OTHERS.map((place) => values[place])],
    visibility: values.public ? "public" : "private",
    autostart: Boolean(values.autostart),
    turn_seconds: json("turn_seconds"),
    bot_delay_ms: json("bot_delay_ms"),
    hints: json("hints"),
  };
}
