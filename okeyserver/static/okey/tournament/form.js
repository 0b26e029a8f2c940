// The form for a tournament's settings, whether it is being made or changed.

import { account, get, needAccount, Problem, post, postOnce } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { check, field, form, nameInput, select } from "../lib/forms.js";
import { go } from "../lib/navigation.js";
import { openDialog, trying } from "../lib/notices.js";
import { drawTerms } from "../lib/operator.js";
import { BREAK_SECONDS, CLOCKS, PACES, paceName } from "../lib/settings.js";
import { tournamentAddress } from "../lib/summons.js";
import { t } from "../lib/words.js";
import { HouseRules } from "../lobby/house-rules.js";
import { offerChoices } from "../lobby/variants.js";

const SYSTEMS = ["swiss", "mixer", "knockout"];
const [MOST_STAGES, LONGEST_NAME] = [20, 60];
// A whole match would take the evening, so its length is asked for.
const SHORT_MATCH = { max_rounds: 3, rounds: 3 };
const USUAL = {
  name: "",
  system: "swiss",
  stages: 3,
  stage: 0,
  duplicate: false,
  auto_advance: true,
  starts_at: /** @type {string | null} */ (null),
  visibility: "private",
  turn_seconds: 30,
  bot_delay_ms: PACES.normal,
};

/** @typedef {typeof USUAL} Settings */
/** @typedef {Record<string, string>} Values */

export const openNewTournament = trying(async () => {
  const house = new HouseRules((await get("/variants")).results, SHORT_MATCH);
  house.choose("classic");
  const create = async (/** @type {Values} */ values) => {
    await needAccount(values.name);
    const settings = { ...alwaysOpen(values), ...fixedByTheStart(values, house, USUAL), break_seconds: BREAK_SECONDS };
    const { id, code, visibility } = await postOnce("/tournaments", settings);
    // It exists now, whatever becomes of this, and its page offers to join.
    if (values.playing)
      await post(`/tournaments/${id}/join`, {}).catch(
        (problem) => problem instanceof Problem || Promise.reject(problem),
      );
    await go(tournamentAddress(id, visibility === "private" ? code : null));
  };
  const own = [
    check(t("tournament.form.playing"), { name: "playing" }),
    !account() && field(t("waiting.your_name"), nameInput()),
  ];
  const fields = drawFields(USUAL, house, own);
  openDialog(t("tournament.organise"), form(t("tournament.form.create"), create, fields), !account() && drawTerms());
});

export const openSettings = trying(async (/** @type {import("./tournament.js").Tournament} */ tournament) => {
  const { summary } = tournament;
  const house = summary.status === "waiting" ? new HouseRules((await get("/variants")).results, SHORT_MATCH) : null;
  house?.adopt(summary);
  const save = async (/** @type {Values} */ values) => {
    const settings = { ...alwaysOpen(values), ...(house && fixedByTheStart(values, house, summary)) };
    await tournament.command("PATCH", "", settings);
    dialog.close();
  };
  const dialog = openDialog(t("tournament.edit"), form(t("tournament.form.save"), save, drawFields(summary, house)));
});

/** @param {Settings} now @param {HouseRules | null} house null after the start @param {Content} [own] */
function drawFields(now, house, own) {
  const name = h("input", {
    name: "title",
    value: now.name,
    required: true,
    maxlength: LONGEST_NAME,
    autocomplete: "off",
  });
  const range = { min: Math.max(1, now.stage), max: MOST_STAGES, disabled: now.system === "knockout" };
  const count = h("input", { type: "number", name: "stages", value: now.stages, required: true, ...range });
  const stages = field(t("tournament.stages"), count);
  const start = h("input", { type: "datetime-local", name: "starts_at", value: localTime(now.starts_at) });
  const running = [
    house && field(t("tournament.form.starts_at"), start),
    check(t("tournament.auto_advance"), { name: "auto_advance", checked: now.auto_advance }),
    house && check(t("tournament.form.public"), { name: "public", checked: now.visibility === "public" }),
    drawPace(now),
  ];
  if (!house) return [field(t("tournament.form.name"), name), stages, h("p.soft", t("tournament.form.late")), running];
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => house.choose(target.value);
  return [
    field(t("tournament.form.name"), name),
    drawSystem(now, stages),
    field(t("new.variant"), select({ onchange }, offerChoices(), house.offer)),
    house.element,
    h("details", h("summary", t("tournament.form.running")), running),
    own,
  ];
}

/** A knockout has as many stages as it needs, and cannot be duplicate. @param {Settings} now @param {Element} stages */
function drawSystem(now, stages) {
  const about = h("p.soft");
  const label = h("span", t("tournament.duplicate"), h("small.soft", t("tournament.duplicate.about")));
  const duplicate = check(label, { name: "duplicate", checked: now.duplicate });
  /** @param {string} system */
  const show = (system) => {
    patch(about, t(`tournament.system.${system}.about`));
    for (const part of [stages, duplicate])
      part.querySelector("input")?.toggleAttribute("disabled", system === "knockout");
  };
  show(now.system);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => show(target.value);
  const systems = SYSTEMS.map((system) => [system, t(`tournament.system.${system}`)]);
  const chooser = field(t("tournament.form.system"), select({ name: "system", onchange }, systems, now.system));
  return h(".system", h(".duo", chooser, stages), about, duplicate);
}

/** A value that was set through the API stays on offer. @param {Settings} now */
function drawPace({ turn_seconds: clock, bot_delay_ms: delay }) {
  const clocks = [...new Set([...CLOCKS, clock])].map((seconds) => [seconds, t("settings.seconds", { seconds })]);
  const paces = [...new Set([...Object.values(PACES), delay])].map((ms) => [ms, paceName(ms)]);
  return h(
    ".duo",
    field(t("settings.clock"), select({ name: "turn_seconds" }, clocks, clock)),
    field(t("settings.pace"), select({ name: "bot_delay_ms" }, paces, delay)),
  );
}

/** @param {Values} values */
const alwaysOpen = (values) => ({
  name: values.title,
  stages: values.stages ? Number(values.stages) : undefined,
  auto_advance: Boolean(values.auto_advance),
  turn_seconds: Number(values.turn_seconds),
  bot_delay_ms: Number(values.bot_delay_ms),
});

/** @param {Values} values @param {HouseRules} house @param {Settings} before */
function fixedByTheStart(values, house, before) {
  const start = values.starts_at ? new Date(values.starts_at).toISOString() : null;
  return {
    system: values.system,
    duplicate: Boolean(values.duplicate),
    visibility: values.public ? "public" : "private",
    starts_at: values.starts_at === localTime(before.starts_at) ? undefined : start,
    variant: house.variant.name,
    rules: house.rules,
  };
}

/** As a `datetime-local` field wants it. @param {string | null} time */
function localTime(time) {
  if (!time) return "";
  const at = new Date(time);
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
