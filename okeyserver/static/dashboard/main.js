// Draws a page's plots, keeps the parts marked data-live fresh, and asks before a button that cannot be undone.

import { PLOTS } from "./plots.js";

const REFRESH_MS = 5000;

function draw() {
  const figures = JSON.parse(document.getElementById("plots")?.textContent ?? "null");
  for (const canvas of document.querySelectorAll("canvas")) {
    const { type, data, options } = PLOTS[/** @type {keyof typeof PLOTS} */ (canvas.dataset.plot)](figures);
    const chart = Chart.getChart(canvas);
    if (chart) Object.assign(chart, { data, options }).update();
    else new Chart(canvas, { type, data, options });
  }
}

async function refresh() {
  if (!document.hidden) {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(2 * REFRESH_MS) }).catch(() => null);
    // The session has ended, and that was the login page.
    if (answer?.redirected) return location.reload();
    const text = answer?.ok && (await answer.text().catch(() => null));
    document.getElementById("stale")?.toggleAttribute("hidden", Boolean(text));
    if (text) show(new DOMParser().parseFromString(text, "text/html"));
  }
  setTimeout(refresh, REFRESH_MS);
}

/** @param {Document} fresh */
function show(fresh) {
  for (const part of document.querySelectorAll("[data-live], #plots")) {
    // Replacing the part would take the keyboard's focus away.
    if (!part.querySelector(":focus-visible")) part.replaceWith(fresh.getElementById(part.id) ?? part);
  }
  draw();
}

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A double click would do the action, and write it to the audit log, twice.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof HTMLButtonElement) event.preventDefault();
});

Chart.defaults.font.family = "Inter";
document.fonts.ready.then(draw);
// The theme is a class on <html>.
new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["class"] });
if (document.querySelector("[data-live]")) setTimeout(refresh, REFRESH_MS);
