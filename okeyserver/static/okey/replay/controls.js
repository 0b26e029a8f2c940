// @ts-nocheck
// The timeline, the buttons beside it, and their keys.

import { button, h, isTyping, svg } from "../lib/dom.js";
import { select, trying } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { narrate } from "../table/narrate.js";
import { nameOf, SEATS } from "../table/seats.js";
import { faults, MARKS } from "./review.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const ICONS = {
  start: "M5 5h2v14H5zm14 0v14L8 12z",
  back: "M15 5l2 2-5 5 5 5-2 2-7-7z",
  play: "M8 4l12 8-12 8z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  forward: "M9 5 7 7l5 5-5 5 2 2 7-7z",
  end: "M17 5h2v14h-2zM5 5v14l11-7z",
};

function commands(replay) {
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

export function pressKey(replay, event) {
  const command = commands(replay)[event.key];
  const pressesButton = event.key === " " && event.target.closest("button, summary");
  if (!command || pressesButton || (isTyping(event) && !event.target.matches("[type=range]"))) return;
  event.preventDefault();
  command();
}

export function drawControls(replay, advice) {
  const { view } = replay;
  const keys = commands(replay);
  const control = (name, key, style = "") => {
    const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
    return button(`.icon${style}`, icon, () => keys[key](), {
      "aria-label": t(`replay.${name}`),
      title: t(`replay.${name}`),
    });
  };
  const chooser = (name, choices, chosen, choose) =>
    select(
      { "aria-label": t(`replay.${name}`), onchange: trying(({ target }) => choose(JSON.parse(target.value))) },
      choices.map(([value, label]) => [String(value), label]),
      String(chosen),
    );
  const eyes = [
    [null, t("replay.everything")],
    ...SEATS.map((seat) => [seat, t("replay.as_seat", { name: nameOf(view, seat) })]),
  ];
  const sentence = narrate(view, replay.seen(replay.event));

  return h(
    ".controls",
    h("p.caption", { role: "status", class: { advice } }, advice ?? sentence),
    drawTimeline(replay, sentence),
    h(
      ".row",
      h(
        ".row.transport",
        control("start", "Home"),
        control("back", "ArrowLeft"),
        control(replay.playing ? "pause" : "play", " ", ".gold"),
        control("forward", "ArrowRight"),
        control("end", "End"),
        chooser(
          "speed",
          SPEEDS.map((speed) => [speed, `${speed}×`]),
          replay.speed,
          (speed) => (replay.speed = speed),
        ),
      ),
      h(
        ".row.choices",
        chooser(
          "round",
          replay.rounds.map((round) => [round.number, t("round", round)]),
          replay.round.number,
          (number) => replay.openRound(number),
        ),
        chooser("eyes", eyes, replay.seat, (seat) => replay.lookFrom(seat)),
      ),
    ),
  );
}

function drawTimeline(replay, sentence) {
  const oninput = ({ target }) => replay.goTo(target.valueAsNumber);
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
