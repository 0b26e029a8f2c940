// The plot of places after each stage. First place is at the top, and each line ends at its entrant's name.

import { h, svg } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @import { Side } from "./sides.js" */

const [ROW, TOP, LEFT, LEAD] = [26, 16, 40, 22];
const LETTER_WIDTH = 7.4;
// With more places than this the scale is logarithmic, so that the leaders stay apart.
const MOST_EVEN = 24;
const LOG_LEVELS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

/**
 * @param {Side[]} sides best first
 * @param {object} how
 * @param {number} how.stages how many have been counted
 * @param {Side} how.followed whose line stands out
 * @param {(side: Side) => void} how.onpick
 * @param {(side: Side) => string} how.nameOf
 * @param {number} how.width in pixels
 */
export function drawPlaces(sides, { stages, followed, onpick, nameOf, width }) {
  const names = Math.min(190, width * 0.38);
  const right = width - names - LEAD;
  const worst = Math.max(2, ...sides.flatMap(({ places }) => places.slice(0, stages)));
  const even = worst <= MOST_EVEN;
  const rows = even ? Math.max(worst, sides.length) : Math.max(8, sides.length);
  const depth = (rows - 1) * ROW;
  const x = (/** @type {number} */ stage) => (stages > 1 ? LEFT + (stage / (stages - 1)) * (right - LEFT) : right);
  const y = (/** @type {number} */ place) =>
    TOP + (even ? (place - 1) * ROW : (depth * Math.log(place)) / Math.log(worst));
  const levels = even ? Array.from({ length: worst }, (_, n) => n + 1) : LOG_LEVELS.filter((level) => level <= worst);
  const every = Math.ceil((stages * 30) / (right - LEFT));

  let lastRow = -1;
  const lines = sides.map((side, order) => {
    const points = side.places.slice(0, stages).map((place, stage) => [x(stage), y(place)]);
    lastRow = even ? Math.min(Math.max(lastRow + 1, side.rank - 1), rows - sides.length + order) : order;
    const labelAt = TOP + lastRow * ROW;
    const colour = side === followed ? "followed" : order < 3 ? `leader-${order}` : "other";
    return svg(
      `g.run.${colour}`,
      { onclick: () => onpick(side) },
      svg("path", { d: `M${points.join("L")}` }),
      svg("path.lead", { d: `M${points.at(-1)}L${right + LEAD - 4} ${labelAt}` }),
      points.map(([cx, cy]) => svg("circle", { cx, cy, r: side === followed ? 4.5 : 3 })),
      svg("text", { x: right + LEAD, y: labelAt }, cut(nameOf(side), Math.floor(names / LETTER_WIDTH))),
    );
  });
  const onTop = lines.splice(sides.indexOf(followed), 1);
  const ticks = Array.from({ length: stages }, (_, stage) => stage).filter(
    (stage) => (stages - 1 - stage) % every === 0,
  );
  const told = t("tournament.places_of", {
    name: nameOf(followed),
    places: followed.places.slice(0, stages).join(" → "),
  });
  return h(
    "figure.plot.places",
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${TOP + depth + 36}`, role: "img", "aria-label": t("tournament.places") },
      levels.map((level) =>
        svg(
          "g.level",
          svg("path", { d: `M${LEFT} ${y(level)}H${right}` }),
          svg("text", { x: LEFT - 12, y: y(level) }, level),
        ),
      ),
      ticks.map((stage) =>
        svg("text.tick", { x: x(stage), y: TOP + depth + 28 }, t("tournament.stage.short", { stage: stage + 1 })),
      ),
      lines.reverse(),
      onTop,
    ),
    h("figcaption", { role: "status" }, told),
  );
}

/** @param {string} name @param {number} most */
function cut(name, most) {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}
