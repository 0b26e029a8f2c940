// The timeline, the buttons beside it, and their keys.

import { button, h, svg } from "../lib/dom.js";
import { select } from "../lib/forms.js";
import { trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { narrate } from "../table/narrate.js";
import { nameOf, SEATS } from "../table/seats.js";
import { faults, MARKS } from "./review.js";

/** @typedef {import("./replay.js").Replay} Replay */

const SPEEDS = [0.5, 1, 2, 4, 8];
const ICONS = {
  start: "M5 5h2v14H5zm14 0v14L8 12z",
  back: "M15 5l2 2-5 5 5 5-2 2-7-7z",
  play: "M8 4l12 8-12 8z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  forward: "M9 5 7 7l5 5-5 5 2 2 7-7z",
  end: "M17 5h2v14h-2zM5 5v14l11-7z",
};

/** By key. @param {Replay} replay @returns {Record<string, () => unknown>} */
function commands(replay) {
  /** @param {() => unknown} move */
  const byHand = (move) =>
    trying(() => {
      replay.playing = false;
      return move();
    });
  return {
    Home: byHand(() => replay.goTo(0)),
    End: byHand(() => replay.goTo(replay.last)),
    ArrowLeft: byHand(() => replay.stepBy(-1)),
    ArrowRight: byHand(() => replay.stepBy(1)),
    ArrowUp: byHand(() => replay.roundBy(-1)),
    ArrowDown: byHand(() => replay.roundBy(1)),
    " ": () => replay.setPlaying(!replay.playing),
  };
}

/** The arrows are the viewer's even on a closed menu, which Space opens. @param {Replay} replay @param {KeyboardEvent} event */
export function pressKey(replay, event) {
  const command = commands(replay)[event.key];
  const owners = event.key === " " ? "dialog, button, select, input[type=file], [role=button]" : "dialog, option";
  const taken = event.target instanceof Element && event.target.closest(owners);
  if (!command || taken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command();
}

/** @param {Replay} replay @param {Content} [advice] */
export function drawControls(replay, advice) {
  const { view } = replay;
  const keys = commands(replay);
  /** @param {keyof typeof ICONS} name @param {string} key */
  const control = (name, key, style = "") => {
    const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
    const label = t(`replay.${name}`);
    return button(`.icon${style}`, icon, () => keys[key](), { "aria-label": label, title: label });
  };
  const speeds = SPEEDS.map((speed) => choice(speed, `${speed}×`));
  const rounds = replay.rounds.map((round) => choice(round.number, t("round", round)));
  const eyes = SEATS.map((seat) => choice(seat, t("replay.as_seat", { name: nameOf(view, seat) })));
  const sentence = narrate(view, replay.seen);

  return h(
    ".controls",
    h(".caption.fitted", { class: { advice } }, h("p", { role: "status" }, advice ?? sentence)),
    drawTimeline(replay, sentence),
    h(
      ".transport",
      control("start", "Home"),
      control("back", "ArrowLeft"),
      control(replay.playing ? "pause" : "play", " ", ".gold"),
      control("forward", "ArrowRight"),
      control("end", "End"),
    ),
    h(
      ".choices",
      chooser("speed", speeds, replay.speed, (speed) => Object.assign(replay, { speed })),
      chooser("round", rounds, replay.round.number, (number) => replay.openRound(number)),
      chooser("eyes", [choice(null, t("replay.everything")), ...eyes], replay.seat, (seat) => replay.lookFrom(seat)),
    ),
  );
}

/** @param {number | null} value @param {string} label @returns {[string, string]} */
const choice = (value, label) => [String(value), label];

/**
 * @template {number | null} Value
 * @param {string} name
 * @param {[string, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
function chooser(name, choices, chosen, choose) {
  const onchange = trying((/** @type {{target: HTMLSelectElement}} */ { target }) => choose(JSON.parse(target.value)));
  return select({ "aria-label": t(`replay.${name}`), onchange }, choices, String(chosen));
}

/** @param {Replay} replay @param {string} sentence */
function drawTimeline(replay, sentence) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => replay.goTo(target.valueAsNumber);
  /** @param {import("./review.js").Fault} fault */
  const mark = ({ step, verdict }) =>
    svg(
      `text.mark.${verdict}`,
      { x: `${(100 * step) / replay.last}%`, y: 13, onclick: () => replay.goTo(step) },
      MARKS[verdict],
    );
  return h(
    ".timeline",
    svg("svg", { "aria-hidden": true }, faults(replay).map(mark)),
    h("input", {
      type: "range",
      max: replay.last,
      value: replay.step,
      oninput,
      "aria-label": t("replay.timeline"),
      "aria-valuetext": sentence,
    }),
  );
}
