// Each plot's Chart.js settings, from the figures that its page carries.

/** @typedef {{ stats: Api["Overview"]["stats"], hours: Api["Overview"]["hours"], lags: number[] }} Figures */

/** @param {string} name */
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const SEATS = ["red", "blue", "amber", "violet"];
/** @type {(label: string, data: (number | null)[], name: string, more?: object) => object} */
const series = (label, data, name, more) => ({
  label,
  data,
  backgroundColor: colour(name),
  borderColor: colour(name),
  ...more,
});
/** @type {(part: number, whole: number) => number | null} */
const share = (part, whole) => (whole ? Math.round((1000 * part) / whole) / 10 : null);
/** @param {string} time */
const dayOf = (time) => new Date(time).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

/**
 * @param {string} type
 * @param {(string | number)[]} labels
 * @param {object[]} datasets
 */
function onAxes(type, labels, datasets, { stacked = false, legend = false, x = {}, y = {} } = {}) {
  const ticks = { color: colour("soft"), maxRotation: 0, maxTicksLimit: 7, precision: 0 };
  const scales = {
    x: { stacked, ticks, grid: { display: false }, border: { color: colour("line") }, ...x },
    y: { stacked, ticks, beginAtZero: true, grid: { color: colour("line") }, border: { display: false }, ...y },
  };
  return chart(type, labels, datasets, legend && "bottom", {
    scales,
    interaction: { mode: "index", intersect: false },
  });
}

/**
 * @param {string} type
 * @param {(string | number)[]} labels
 * @param {object[]} datasets
 * @param {string | false} position of the legend
 * @param {object} options
 */
function chart(type, labels, datasets, position, options) {
  const legend = {
    display: Boolean(position),
    position: position || "top",
    labels: { color: colour("soft"), boxWidth: 10, boxHeight: 10 },
  };
  const elements = { bar: { borderRadius: 3 }, line: { borderWidth: 2 }, point: { radius: 0 } };
  return {
    type,
    data: { labels, datasets },
    options: { animation: false, maintainAspectRatio: false, elements, plugins: { legend }, ...options },
  };
}

export const PLOTS = {
  /** @param {Figures} figures */
  days({ stats: { days } }) {
    const bars = [
      series(
        "Finished",
        days.map((day) => day.games),
        "accent",
      ),
      series(
        "Abandoned",
        days.map((day) => day.abandoned),
        "amber",
      ),
    ];
    return onAxes(
      "bar",
      days.map((day) => dayOf(day.date)),
      bars,
      { stacked: true },
    );
  },

  /** @param {Figures} figures */
  hours({ hours }) {
    const labels = hours.map(({ start }) => `${dayOf(start)} ${start.slice(11, 16)}`);
    return onAxes("bar", labels, [
      series(
        "Moves",
        hours.map((hour) => hour.moves),
        "blue",
      ),
    ]);
  },

  /** @param {Figures} figures */
  lags({ lags }) {
    const line = series(
      "Lag",
      lags.map((lag) => Math.max(1, Math.round(1000 * lag))),
      "violet",
      { borderWidth: 1.5 },
    );
    // One move that waited out a restart would flatten all the others on an even scale.
    const y = {
      type: "logarithmic",
      min: 1,
      suggestedMax: 1000,
      /** @param {{ ticks: { value: number }[] }} axis */
      afterBuildTicks: (axis) => (axis.ticks = axis.ticks.filter(({ value }) => /^10*$/.test(String(value)))),
    };
    return onAxes(
      "line",
      lags.map((_, place) => `${lags.length - place} moves ago`),
      [line],
      { x: { ticks: { display: false } }, y },
    );
  },

  /** @param {Figures} figures */
  outcomes({ stats: { finishes, outcomes, rounds } }) {
    /** @type {[string, number, string][]} */
    const parts = [
      ["Runs and groups", finishes.sets, "accent"],
      ["…throwing an okey", finishes.sets_okey, "amber"],
      ["Pairs", finishes.pairs, "blue"],
      ["…throwing an okey", finishes.pairs_okey, "violet"],
      ["No winner", rounds - outcomes.finish, "soft"],
    ];
    const slices = {
      data: parts.map((part) => part[1]),
      backgroundColor: parts.map((part) => colour(part[2])),
      borderColor: colour("card"),
    };
    return chart(
      "doughnut",
      parts.map((part) => part[0]),
      [slices],
      "right",
      { cutout: "62%" },
    );
  },

  /** @param {Figures} figures */
  levels({ stats: { levels } }) {
    const all = Object.values(levels);
    const rounds = series(
      "Rounds",
      all.map((level) => share(level.rounds_won, level.rounds)),
      "accent",
    );
    const matches = series(
      "Matches",
      all.map((level) => share(level.wins, level.matches)),
      "amber",
    );
    return onAxes("bar", Object.keys(levels), [rounds, matches], { legend: true });
  },

  /** @param {{ names: string[], scores: number[][] }} game */
  scores({ names, scores }) {
    const lines = names.map((name, seat) =>
      series(
        name,
        scores.map((round) => round[seat]),
        SEATS[seat],
      ),
    );
    return onAxes(
      "line",
      scores.map((_, round) => round),
      lines,
      { legend: true },
    );
  },
};
