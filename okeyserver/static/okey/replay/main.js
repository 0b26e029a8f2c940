// The replay viewer, /replay/{id}.

import { button, h, patch } from "../lib/dom.js";
import { shareLink } from "../lib/forms.js";
import { openDialog, trying } from "../lib/notices.js";
import { drawNotice } from "../lib/operator.js";
import { recordOpener, saveRecord } from "../lib/records.js";
import { drawSettings, gameName } from "../lib/settings.js";
import { drawBar, drawDeadEnd, drawFailure, gameId, page } from "../lib/shell.js";
import { awaitTable } from "../lib/summons.js";
import { t } from "../lib/words.js";
import { fitAll } from "../table/fit.js";
import { showFlight } from "../table/flight.js";
import { roundName } from "../table/rounds.js";
import { pressKey } from "./controls.js";
import { OtherTables } from "./other-tables.js";
import { drawPlots } from "./plots.js";
import { Replay } from "./replay.js";
import { drawReview } from "./review.js";
import { drawTable } from "./table.js";

// On a small screen, the plots and the review slide over the table.
let panelOpen = false;

/** @param {Replay} replay @param {OtherTables} others */
function draw(replay, others) {
  const { game, view } = replay;
  /** @param {boolean} open */
  const showPanel = (open) => {
    panelOpen = open;
    replay.onchange();
    /** @type {HTMLElement} */ (document.querySelector(open ? "aside .close" : ".open-panel")).focus();
  };
  drawBar(
    h("span.about", h("span.kind", `${t("replay")} · ${gameName(game)} · `), roundName(view)),
    others.drawStepper(),
    button(".quiet.open-panel", t("review.title"), () => showPanel(true), { "aria-expanded": panelOpen }),
  );
  const panel = h(
    "aside",
    {
      class: { open: panelOpen },
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => {
        if (key === "Escape") showPanel(false);
      },
    },
    drawNotice(),
    others.draw(),
    drawPlots(replay),
    drawReview(replay, () => panelOpen && showPanel(false)),
    drawTools(replay),
    button(".close", "×", () => showPanel(false), { "aria-label": t("close") }),
  );
  patch(page, h(".viewer", drawTable(replay), panelOpen && h(".scrim", { onclick: () => showPanel(false) }), panel));
  fitAll();
}

/** @param {Replay} replay */
function drawTools(replay) {
  const { game } = replay;
  const share = () =>
    openDialog(t("replay.share"), h("p", t("replay.share_how")), shareLink(t("replay.share"), replay.address));
  const save = trying(() => saveRecord(game.id, replay.code));
  return h(
    ".row.sharing",
    button("", t("replay.share"), share),
    button("", t("replay.rules"), () => openDialog(gameName(game), drawSettings(game))),
    game.ranks && button("", t("replay.export"), save),
    recordOpener(),
  );
}

async function open() {
  const query = new URLSearchParams(location.search);
  const replay = await Replay.open(gameId(), query);
  if (!replay) return drawDeadEnd(t("replay.nothing_yet"));
  const others = new OtherTables(replay);
  replay.onchange = () => draw(replay, others);
  replay.onstep = () => showFlight(replay.view, replay.seen);
  addEventListener("keydown", (event) => pressKey(replay, event));
  addEventListener("keydown", (event) => others.pressKey(event));
  addEventListener("operator", replay.onchange);
  replay.onchange();
  others.open(query);
  if (query.has("review")) trying(() => replay.review())();
}

drawBar();
awaitTable();
await trying(open, drawFailure)();
