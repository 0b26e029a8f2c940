// The page's main sheet: its tabs, and the search and the "Show more" that keep 1,000 entrants manageable.

import { button, h } from "../lib/dom.js";
import { field, select } from "../lib/forms.js";
import { trying } from "../lib/notices.js";
import { saveFile } from "../lib/records.js";
import { language, t } from "../lib/words.js";
import { drawRules } from "./describe.js";
import { drawPlaces } from "./places.js";
import { isOwn, namesApart, searchFor, sidesOf } from "./sides.js";
import { drawEntrants, drawStandings } from "./standings.js";
import { drawTables, isOwnTable } from "./tables.js";

/** @import { Side } from "./sides.js" */

const STEPS = { entrants: 60, standings: 50, tables: 24, places: 16 };
const SEARCH_ABOVE = 16;

export class Board {
  element = h("section.paper.board");
  #typed = "";
  #steps = 1;
  /** The stage whose tables are shown; null is the latest. @type {number | null} */
  #stage = null;
  #followed = "";

  /** @param {import("./tournament.js").Tournament} tournament */
  constructor(tournament) {
    this.tournament = tournament;
    addEventListener("hashchange", () => this.#change(() => (this.#steps = 1)));
  }

  draw() {
    const { summary, lines } = this.tournament;
    const tabs = summary.stage ? ["standings", "tables", "places", "rules"] : ["entrants", "rules"];
    const tab = tabs.find((name) => location.hash === `#${name}`) ?? tabs[0];
    const link = (/** @type {string} */ name) =>
      h("a", { href: `#${name}`, "aria-current": name === tab }, t(`tournament.tab.${name}`));
    return [
      h("nav.tabs", { "aria-label": t("tournament.tabs") }, tabs.map(link)),
      tab !== "rules" && (lines.size > SEARCH_ABOVE || this.#typed) && this.#drawSearch(),
      h(".sheet", { "data-key": tab }, h("h2.unseen", t(`tournament.tab.${tab}`)), this.#drawTab(tab)),
    ];
  }

  /** @param {string} tab */
  #drawTab(tab) {
    const { tournament } = this;
    if (tab === "rules") return drawRules(tournament.summary);
    if (tab === "tables") return this.#drawTables();
    if (!tournament.lines.size) return h("p.soft", t("tournament.nobody_yet"));
    const wanted = searchFor(this.#typed);
    const sides = sidesOf(tournament.lines).filter(({ players }) => players.some(wanted));
    if (!sides.length) return h("p.soft", { role: "status" }, t("tournament.nobody_found"));
    if (tab === "places") return this.#drawPlaces(sides);
    if (tab === "entrants")
      return this.#drawSome(sides, STEPS.entrants, isOwn, (some) => drawEntrants(tournament, some));
    const { duplicate, tables_in_play: playing } = tournament.summary;
    return [
      duplicate && playing > 0 && !tournament.over && h("p.soft", t("tournament.counted_later")),
      this.#drawSome(sides, STEPS.standings, isOwn, (some) => drawStandings(tournament, some)),
      h(".row.foot", button("", t("tournament.csv"), this.#saveSheet)),
    ];
  }

  #drawTables() {
    const { tournament } = this;
    const { summary, lines } = tournament;
    const stage = this.#stage ?? summary.stage;
    const all = tournament.tables()?.filter((table) => table.stage === stage);
    const wanted = searchFor(this.#typed);
    const found = new Set([...lines.values()].filter(({ player }) => wanted(player)).map(({ player }) => player.id));
    const tables = all?.filter(({ players }) => !this.#typed || players.some((id) => id && found.has(id)));
    const stages = Array.from({ length: summary.stage }, (_, n) => [n + 1, t("tournament.stage", { stage: n + 1 })]);
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      this.#change(() => (this.#stage = Number(target.value) === summary.stage ? null : Number(target.value)));
    return [
      stages.length > 1 && select({ "aria-label": t("tournament.which_stage"), onchange }, stages, stage),
      tables?.length
        ? this.#drawSome(tables, STEPS.tables, isOwnTable, (some) => drawTables(tournament, some))
        : h("p.soft", { role: "status" }, t(all?.length ? "tournament.nobody_found" : "tournament.loading")),
    ];
  }

  /** @param {Side[]} sides */
  #drawPlaces(sides) {
    const counted = [...this.tournament.lines.values()].map((line) =>
      line.by_stage.findLastIndex((mark) => mark !== null),
    );
    const stages = Math.max(...counted) + 1;
    if (!stages) return h("p.soft", t("tournament.places_later"));
    return this.#drawSome(sides, STEPS.places, isOwn, (some) => {
      const followed = some.find(({ player }) => player.id === this.#followed) ?? some.find(isOwn) ?? some[0];
      const follow = (/** @type {string} */ id) => this.#change(() => (this.#followed = id));
      const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => follow(target.value);
      const nameOf = namesApart(this.tournament.lines);
      const choices = some.map((side) => [side.player.id, nameOf(side)]);
      const width = Math.max(260, this.element.clientWidth - 40);
      return [
        field(t("tournament.follow"), select({ onchange }, choices, followed.player.id)),
        drawPlaces(some, { stages, followed, nameOf, width, onpick: (side) => follow(side.player.id) }),
      ];
    });
  }

  /**
   * The first few of a list, and the reader's own wherever it stands.
   * @template Item
   * @param {Item[]} items
   * @param {number} step
   * @param {(item: Item) => boolean} own
   * @param {(some: Item[]) => Content} draw
   */
  #drawSome(items, step, own, draw) {
    const some = items.filter((item, place) => place < step * this.#steps || own(item));
    const more = () => this.#change(() => (this.#steps *= 2));
    return [draw(some), some.length < items.length && button(".link.more", t("more"), more)];
  }

  #drawSearch() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      this.#change(() => (this.#typed = target.value));
    const label = t("tournament.search");
    return h("input.search", { type: "search", value: this.#typed, placeholder: label, "aria-label": label, oninput });
  }

  /** @param {() => unknown} change */
  #change(change) {
    change();
    if (this.tournament.summary) this.tournament.onchange();
  }

  #saveSheet = trying(() => {
    const { path, code, summary } = this.tournament;
    // Where numbers have a decimal comma, Excel expects semicolons.
    const commas = [language, navigator.language].some((tag) => (0.5).toLocaleString(tag).includes(","));
    return saveFile(
      `${path}/standings.csv`,
      { code, separator: commas ? "semicolon" : "comma" },
      `${summary.name}.csv`,
    );
  });
}
