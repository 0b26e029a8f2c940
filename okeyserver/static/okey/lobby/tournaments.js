// The tournaments on the lobby's front: the visitor's own, those to enter, and those to follow.

import { account } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { noteEntry, tournamentAddress } from "../lib/summons.js";
import { t } from "../lib/words.js";
import { counted, kindOf, progressOf } from "../tournament/describe.js";
import { openNewTournament } from "../tournament/form.js";
import { PagedList } from "./paging.js";

/** @typedef {Api["TournamentSummary"]} Summary */

const STEP = 3;

/** @param {import("../client/connection.js").Query} query @param {(summary: Summary) => boolean} keep */
const listOf = (query, keep) => new PagedList({ path: "/tournaments", query, step: STEP, keep });

export class Tournaments {
  #own = listOf({ player: "me" }, ({ status, stage }) => status !== "cancelled" || stage > 0);
  #open = listOf({ status: "waiting" }, ({ visibility }) => visibility === "public");
  #begun = listOf({}, ({ visibility, stage }) => visibility === "public" && stage > 0);

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  async refresh() {
    // A long list that someone is reading keeps still.
    const others = [this.#open, this.#begun].filter((list) => !list.expanded);
    await Promise.all([...(account() ? [this.#own] : []), ...others].map((list) => list.refresh()));
    for (const { id, ended_at: ended } of this.#own.entries) if (ended) noteEntry(id, false);
  }

  /** Whether the visitor has a part in one that is not over. */
  get pressing() {
    return Boolean(account()) && this.#own.entries.some(({ ended_at: ended }) => !ended);
  }

  /** @param {boolean} mayOrganise */
  draw(mayOrganise) {
    const own = account() ? this.#own.entries : [];
    /** @param {string} name @param {PagedList<Summary>} list */
    const part = (name, list) => {
      const entries = list === this.#own ? own : list.entries.filter(({ id }) => !own.some((each) => each.id === id));
      const more = list.drawMore(this.onchange);
      if (!entries.length && !more) return null;
      return h(`.list-${name}`, h("h3", t(`tournament.list.${name}`)), h("ul.games", entries.map(drawRow)), more);
    };
    return h(
      "section.paper.tournaments",
      h(
        "header",
        h("div", h("h2", t("tournament.list")), h("p.soft", t("tournament.list.about"))),
        mayOrganise && button(".gold", t("tournament.organise"), openNewTournament),
      ),
      account() && part("entered", this.#own),
      part("open", this.#open),
      part("begun", this.#begun),
    );
  }
}

/** @param {Summary} summary */
function drawRow(summary) {
  const way = t(summary.status === "waiting" ? "tournament.list.see" : "tournament.tab.standings");
  return h(
    "li",
    { "data-key": summary.id },
    h(
      "div",
      h("b", h("bdi", summary.name)),
      h("span.soft", ` · ${progressOf(summary)}`),
      h("small", `${kindOf(summary)} · ${counted("tournament.entrants", summary.entrant_count)}`),
    ),
    h(".ways", h("a.button", { href: tournamentAddress(summary.id), "aria-label": `${way}: ${summary.name}` }, way)),
  );
}
