// One line of a result, with its arithmetic: "Tiles left: 23 × 2 (okey finish) = +46".

import { h } from "../lib/dom.js";
import { signed, t, tOr } from "../lib/words.js";
import { scoreText } from "./plate.js";

// In a cause's name, these are the doublings, which its figures spell out.
const DOUBLINGS = /_(pairs|elden|okey)/g;

/** Lines that the first release stored have no figures. @param {Api["Line"]} line */
export function drawLine({ cause, delta, figures }) {
  const label = tOr(`cause.${figures ? cause.replace(DOUBLINGS, "") : cause}`, cause);
  const sum = figures && arithmetic(figures);
  const reasons = figures?.fines?.map((why) => t(`fine.${why}`)).join(", ");
  return h(".line", label, reasons && ` (${reasons})`, sum ? `: ${sum}\u00a0=\u00a0` : " ", h("b", signed(delta)));
}

/** Empty where there is nothing to work out. @param {Api["Figures"]} figures */
function arithmetic({ base, okeys, doublings = [], flat_okeys: flat, spared }) {
  if (!okeys && !doublings.length && !flat && !spared) return "";
  const held = okeys ? t("sum.okeys", { sum: base, okeys }) : scoreText(base);
  const factors = doublings.map((name) => `× 2 (${t(`doubling.${name}`)})`);
  const doubled = [okeys && factors.length ? `(${held})` : held, ...factors].join(" ");
  if (flat) return t("sum.okeys", { sum: doubled, okeys: flat });
  return spared ? t("sum.spared", { sum: doubled, spared }) : doubled;
}
