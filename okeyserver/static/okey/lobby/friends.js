// Friends, requests and blocked players, and the search for anyone else.

import { account, get, loadAll } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";
import { Inbox } from "../lib/inbox.js";
import { trying } from "../lib/notices.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { readFriends } from "../people/friends.js";
import { isOther, nameButton } from "../people/person.js";
import { tieButtons } from "../people/ties.js";
import { inviteButton } from "./new-game.js";

/** @typedef {{player: Api["PlayerName"], state: import("../people/ties.js").Tie, online?: boolean | null, game?: string | null}} Entry */

const REFRESH_MS = 15_000;
const TYPING_MS = 200;
const MOST_FOUND = 20;

/** @param {Visit} visit */
export async function drawFriends({ show, signal }) {
  /** @type {Entry[]} */
  let known = [];
  let readings = 0;

  /** @param {Api["PlayerName"]} player @returns {Entry} */
  const entryOf = (player) => known.find((entry) => entry.player.id === player.id) ?? { player, state: "stranger" };
  /** @param {string} state @param {Content} [ifNone] */
  const section = (state, ifNone) => {
    const content = drawEntries(known.filter((entry) => entry.state === state)) || ifNone;
    return content && h("section", { "data-key": state }, h("h2", t(`friends.${state}`)), content);
  };
  /** @returns {unknown} */
  const draw = () =>
    show(
      inbox.draw(),
      h(
        "article.paper.friends",
        h("h1", t("nav.friends")),
        search.draw(entryOf),
        section("received"),
        section("friends", h("p.soft", t("friends.none"))),
        section("sent"),
        section("blocked"),
      ),
    );
  const read = async () => {
    const reading = ++readings;
    const [friends, blocks] = account() ? await Promise.all([readFriends(), loadAll("/me/blocks")]) : [[], []];
    // A slow answer must not undo a later one.
    if (reading === readings) known = [...friends, ...blocks.map((block) => ({ ...block, state: "blocked" }))];
    draw();
  };
  const refresh = () => trying(read)();

  const search = new Search(draw);
  const inbox = new Inbox(
    (notice) => (notice?.type.startsWith("friend_") ? refresh() : readings > 0 && draw()),
    signal,
    ["snapshot", "friend_request", "friend_accepted"],
  );
  addEventListener("ties", refresh, { signal });
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await read();
}

class Search {
  #typed = "";
  /** @type {Api["Page_Profile_"] | null} */
  #found = null;
  #timer = 0;

  /** @param {() => unknown} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /** @param {(player: Api["PlayerName"]) => Entry} entryOf */
  draw(entryOf) {
    const oninput = (/** @type {Event} */ { target }) => {
      this.#typed = /** @type {HTMLInputElement} */ (target).value.trim();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(trying(this.#look), TYPING_MS, this.#typed);
    };
    const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
    const people = this.#found?.results.filter(isOther) ?? [];
    const note = this.#found && (people.length ? this.#found.next && "friends.more" : "friends.nobody");
    return h(
      ".search",
      { role: "search" },
      field(t("friends.search"), h("input", { type: "search", maxlength: 40, oninput, ...plain })),
      drawEntries(people.map(entryOf)),
      h("p.soft", { role: "status" }, note && t(note)),
    );
  }

  #look = async (/** @type {string} */ q) => {
    const found = q ? await get("/players", { q, limit: MOST_FOUND }) : null;
    if (q !== this.#typed) return;
    this.#found = found;
    this.onchange();
  };
}

/** @param {Entry[]} entries */
const drawEntries = (entries) => entries.length > 0 && h("ul.games", entries.map(drawEntry));

/** @param {Entry} entry */
function drawEntry({ player, state, online, game }) {
  const friend = state === "friends";
  const presence = h("small.soft.presence", { class: { online } }, t(online ? "friends.online" : "friends.offline"));
  const watch = game && h("a.button", { href: playAddress(game) }, t("games.watch"));
  return h(
    "li",
    { "data-key": player.id },
    h("div", nameButton(player), friend && presence),
    h(".ways", friend ? [watch, inviteButton(player)] : tieButtons(state, player)),
  );
}
