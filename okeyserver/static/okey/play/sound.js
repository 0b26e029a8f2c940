// The clack of a thrown tile, and a spoon on a tea glass when it is your turn.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

const isOn = () => localStorage.getItem("okey.sound") !== "off";
/** @type {AudioContext | undefined} */
let speaker;

// Browsers allow sound only after the visitor has pressed something.
addEventListener("click", () => (speaker ??= new AudioContext()), { once: true });

/** @param {number} hertz @param {number} seconds @param {number} loudness */
function ring(hertz, seconds, loudness) {
  if (!speaker || !isOn()) return;
  const tone = new OscillatorNode(speaker, { frequency: hertz });
  const volume = new GainNode(speaker, { gain: loudness });
  volume.gain.exponentialRampToValueAtTime(0.0001, speaker.currentTime + seconds);
  tone.connect(volume).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + seconds);
}

export function clack() {
  for (const hertz of [620, 1450]) ring(hertz, 0.06, 0.12);
}

export function clink() {
  for (const hertz of [2100, 3170]) ring(hertz, 0.5, 0.04);
}

export function soundSwitch() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => localStorage.setItem("okey.sound", target.checked ? "on" : "off");
  return h("label.check", h("input", { type: "checkbox", checked: isOn(), onchange }), t("menu.sound"));
}
