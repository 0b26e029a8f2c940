// Setting a table: the game, its house rules, and who sits where.

import { account, get, needAccount, postOnce } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { check, field, form, nameInput, select } from "../lib/forms.js";
import { fullName } from "../lib/names.js";
import { go } from "../lib/navigation.js";
import { openDialog, trying } from "../lib/notices.js";
import { BREAK_SECONDS, CLOCKS, PACES } from "../lib/settings.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { HouseRules } from "./house-rules.js";
import { offerChoices } from "./variants.js";

const OTHERS = ["right", "across", "left"];

/** @param {Api["NewGame"]} settings @param {string} [name] for a visitor who is no guest yet */
export async function startGame(settings, name) {
  await needAccount(name);
  await go(playAddress((await postOnce("/games", { break_seconds: BREAK_SECONDS, ...settings })).id));
}

/** @typedef {{friends?: boolean, invited?: Api["PlayerName"]}} Company */

/** Sets a table with a seat kept for this player. @param {Api["PlayerName"]} invited */
export const inviteButton = (invited) =>
  button(".gold", t("friends.invite"), () => openNewGame("classic", { friends: true, invited }), {
    "data-key": "invite",
  });

export const openNewGame = trying(async (/** @type {string} */ first, /** @type {Company} */ company = {}) => {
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
      drawSitters(company),
      house.element,
      h("details", h("summary", t("new.table")), drawTableSettings()),
    ),
  );
});

/** @param {Company} company */
function drawSitters({ friends, invited }) {
  const bots = ["easy", "medium", "hard"].map((level) => [`bot:${level}`, t(`bot.${level}`)]);
  const sitters = [["open", t("new.friend")], ...bots];
  /** The invited player sits across, where a partner does. @param {string} place */
  const drawSitter = (place) =>
    invited && place === "across"
      ? select({ name: place }, [[`player:${invited.id}`, fullName(invited)], ...sitters])
      : select({ name: place }, sitters, friends ? "open" : "bot:medium");
  return h(
    ".trio",
    OTHERS.map((place) => field(t(`new.${place}`), drawSitter(place))),
  );
}

function drawTableSettings() {
  const automatic = ["", t("new.automatic")];
  const clocks = CLOCKS.map((seconds) => [seconds, t("settings.seconds", { seconds })]);
  const chats = ["text", "phrases", "off"].map((mode) => [JSON.stringify(mode), t(`chat.mode.${mode}`)]);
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
    field(t("chat.title"), select({ name: "chat" }, [automatic, ...chats])),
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
    chat: json("chat"),
  };
}
