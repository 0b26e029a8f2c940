// A short how-to-play, with tiles for its examples.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { drawSet } from "../table/tile.js";

const VIEW = { round: { okey: "R6" }, rules: {} };
const LESSONS = {
  goal: ["B4 B5 B6", "Y12 Y13 Y1", "R9 K9 B9 Y9"],
  okey: ["R5", "K2 R6 K4", "J R7 R8"],
  turn: [],
  score: ["K7 K7", "Y3 Y3", "B11 R6"],
  yuzbir: ["K11 K12 K13", "R12 B12 Y12", "Y9 Y10 Y11"],
  colours: ["R1", "K1", "B1", "Y1"],
};

/** @param {Visit} visit */
export function drawHow({ show }) {
  const lesson = (/** @type {[string, string[]]} */ [name, examples]) =>
    h(
      "section",
      h("h2", t(`how.${name}`)),
      h("p", t(`how.${name}.text`)),
      h(
        ".row",
        examples.map((tiles) => drawSet(tiles.split(" "), VIEW)),
      ),
    );
  const keys = h(
    "section",
    h("h2", t("menu.keys")),
    ["rack", "table", "101", "replay"].map((where) => h("p", t(`keys.${where}`))),
  );
  show(h("article.paper.how", h("h1", t("nav.how")), Object.entries(LESSONS).map(lesson), keys));
}
