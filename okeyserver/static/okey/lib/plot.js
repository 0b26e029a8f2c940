// A line plot in SVG. Each series has its own dash and marker as well as its own colour.

import { h, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 132, 36, 10, 8, 20];
const MARKERS = ["●", "■", "▲", "◆"];

/** @typedef {{name?: string, style?: number, points: number[][]}} Series */

/**
 * @param {object} plot
 * @param {string} plot.title
 * @param {Series[]} plot.series each with its points as `[x, y]`
 * @param {[number, Content][]} [plot.ticks] each an x and its label
 * @param {number | null} [plot.cursor] marks one x
 * @param {(x: number) => unknown} [plot.onpick] hears a click
 * @param {boolean} [plot.steps]
 */
export function plot({ title, series, ticks = [], cursor, onpick, steps = false }) {
  const [xs, ys] = [0, 1].map((axis) => series.flatMap((line) => line.points.map((point) => point[axis])));
  const [first, last] = [Math.min(...xs), Math.max(...xs)];
  const levels = roundLevels(Math.min(...ys), Math.max(...ys));
  const top = Math.max(...levels);
  const x = (/** @type {number} */ value) => LEFT + ((value - first) / (last - first || 1)) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ value) => TOP + ((top - value) / (top - levels[0])) * (HEIGHT - TOP - BOTTOM);

  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const across = (((event.clientX - box.left) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - RIGHT);
    onpick?.(first + Math.min(1, Math.max(0, across)) * (last - first));
  };
  /** @param {Series} series @param {number} place */
  const line = ({ points, style = 0 }, place) => {
    // Equal values are common, so each line is nudged off the others.
    const at = (/** @type {number} */ value) => y(value) + (place - (series.length - 1) / 2) * 1.6;
    const path = points.map(([a, b], n) => (n && steps ? `H${x(a)}V${at(b)}` : `${n ? "L" : "M"}${x(a)} ${at(b)}`));
    const marked = steps || points.length > 25 ? points.slice(-1) : points;
    return svg(
      `g.series.series-${style}`,
      svg("path", { d: path.join("") }),
      marked.map(([a, b]) => svg("text.marker", { x: x(a), y: at(b) }, MARKERS[style])),
    );
  };

  return h(
    "figure.plot",
    h("figcaption", title),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title, onclick: onpick && onclick },
      levels.map((level) =>
        svg(
          "g.level",
          svg("path", { d: `M${LEFT} ${y(level)}H${WIDTH - RIGHT}` }),
          svg("text", { x: LEFT - 7, y: y(level) }, level),
        ),
      ),
      ticks.map(([at, label]) => svg("text.tick", { x: x(at), y: HEIGHT - 4 }, label)),
      cursor != null && svg("path.cursor", { d: `M${x(cursor)} ${TOP - 4}V${HEIGHT - BOTTOM + 4}` }),
      series.map(line),
    ),
    series.length > 1 &&
      h(
        "ul.legend",
        series.map(({ name, style = 0 }) => h("li", h(`i.series-${style}`, MARKERS[style]), h("bdi", name))),
      ),
  );
}

/** Up to five round whole numbers that span the values. @param {number} low @param {number} high */
function roundLevels(low, high) {
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((size) => size * power >= rough) ?? 10) * power;
  const bottom = Math.floor(low / step);
  const count = Math.max(2, Math.ceil(high / step) - bottom + 1);
  return Array.from({ length: count }, (_, place) => (bottom + place) * step);
}
