// The table before the first deal: who has sat down, its settings, and the ways to bring the rest.

import { account, get, ignoring, needAccount, randomHex } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { field, nameInput, shareLink } from "../lib/forms.js";
import { Inbox } from "../lib/inbox.js";
import { askToClose, leave } from "../lib/leaving.js";
import { fullName } from "../lib/names.js";
import { go } from "../lib/navigation.js";
import { choose, confirmed, trying } from "../lib/notices.js";
import { drawTerms, takesNewcomers } from "../lib/operator.js";
import { drawSettings, gameName } from "../lib/settings.js";
import { drawBar, drawDeadEnd, page, playAddress } from "../lib/shell.js";
import { listed, t } from "../lib/words.js";
import { nameButton } from "../people/person.js";
import { isTaken, nameOf, placeOf } from "../table/seats.js";
import { drawChat } from "./chat-panel.js";
import { openInvitation } from "./inviting.js";

/** @typedef {Api["SeatView"]} Chair */

export class WaitingRoom {
  /** The invited and an unseated host, whom the view gives only by id. @type {Map<string, Api["Profile"] | null>} */
  #people = new Map();
  #open = new AbortController();

  /** @param {import("./game.js").Game} game @param {import("./chat.js").Chat} chat */
  constructor(game, chat) {
    this.game = game;
    this.chat = chat;
    this.inbox = new Inbox((notice) => {
      if (notice && "game" in notice && notice.game === game.id) game.refresh();
      game.onchange();
    }, this.#open.signal);
    addEventListener("operator", () => game.onchange(), { signal: this.#open.signal });
  }

  close() {
    this.#open.abort();
  }

  get #hosting() {
    const { view } = this.game;
    return view.creator || (view.host != null && view.host === account()?.player.id);
  }

  get #mustLogIn() {
    return !account() && !takesNewcomers();
  }

  /** The seat that is kept for this player, if one is. */
  get #ownChair() {
    return this.game.view.seats.find((chair) => chair.reserved_for === account()?.player.id);
  }

  /** @param {Chair} chair */
  #maySit(chair) {
    const { view } = this.game;
    if (view.you || !view.may_join || this.#mustLogIn || isTaken(chair)) return false;
    return this.#ownChair ? chair === this.#ownChair : !chair.reserved_for;
  }

  /** Null until they have been read. @param {string} id */
  #person(id) {
    if (!this.#people.has(id)) {
      this.#people.set(id, null);
      get(`/players/${id}`).then(
        (player) => this.#people.set(id, player) && this.game.onchange(),
        () => this.#people.delete(id),
      );
    }
    return this.#people.get(id);
  }

  /** @param {string} id */
  #nameOf(id) {
    const player = this.#person(id);
    return player ? fullName(player) : "…";
  }

  /** Whoever is invited must be able to see, block and report a host who has no chair. */
  #drawUnseatedHost() {
    const { id, host, seats } = this.game.view;
    const player = host && !seats.some((chair) => chair.player?.id === host) && this.#person(host);
    return player && h("p.host", `${t("waiting.host")}: `, nameButton(player, id));
  }

  draw() {
    const { view, over } = this.game;
    drawBar(h("a.button.quiet", { href: "/#/how", target: "_blank" }, t("nav.how")));
    if (over) return drawDeadEnd(t("waiting.cancelled"));
    const chairs = view.seats.map((chair) => this.#drawChair(chair));
    patch(
      page,
      h(
        ".waiting",
        h(".gathering", h("header", h("h1", gameName(view)), h("p", t("waiting.title"))), chairs),
        h(
          ".aside",
          h(
            "section.paper.doings",
            this.inbox.draw(view.id),
            h("p.next-step", this.#standing()),
            this.#drawUnseatedHost(),
            !account() &&
              view.seats.some((chair) => this.#maySit(chair)) && [
                field(t("waiting.your_name"), nameInput()),
                drawTerms(),
              ],
            h(".row", this.#drawButtons()),
            view.code && h(".links", h("h2", t("waiting.invite")), drawLinks(view)),
          ),
          this.chat.prepare() && drawChat(this.chat),
        ),
        h("section.paper.settings", h("h2", t("waiting.settings")), drawSettings(view)),
      ),
    );
  }

  /** What the player is waiting for, or may do. */
  #standing() {
    const { view } = this.game;
    const full = view.seats.every(isTaken);
    if (view.you || this.#hosting) {
      if (this.#awaited.length) return t("waiting.for_answer", { names: listed(this.#awaited) });
      if (view.autostart) return t("waiting.for_players");
      return t(this.#hosting ? "waiting.you_start" : "waiting.for_host");
    }
    if (this.#ownChair) return t("waiting.you_are_invited");
    if (!view.may_join) return t("waiting.only_watching");
    if (this.#mustLogIn) return t("account.closed");
    if (view.seats.some((chair) => this.#maySit(chair))) return t("waiting.choose_seat");
    return t(full ? "waiting.full" : "waiting.all_kept");
  }

  get #awaited() {
    return this.game.view.seats.flatMap((chair) => (chair.reserved_for ? this.#nameOf(chair.reserved_for) : []));
  }

  #drawButtons() {
    const { view } = this.game;
    const full = view.seats.every(isTaken);
    const company = view.seats.filter((chair) => chair.player).length > 1;
    // While a friend is expected, or nobody has come yet, starting is not what the host most likely wants.
    const eager = full || (company && !this.#awaited.length);
    /** @param {string} key @param {() => unknown} action */
    const way = (key, action, primary = false) =>
      button(primary ? ".primary" : "", t(key), action, { "data-key": key });
    return [
      this.#hosting && way(full ? "waiting.start" : "waiting.start_with_bots", this.#start, eager),
      view.you && (!this.#hosting || company) && way("leave", this.#leave),
      !view.you && this.#ownChair && way("games.decline", this.#leave),
      this.#hosting && way("waiting.cancel", this.#cancel),
    ];
  }

  /** @param {Chair} chair */
  #drawChair(chair) {
    const { view } = this.game;
    const { seat, reserved_for: invited } = chair;
    const name = invited ? this.#nameOf(invited) : nameOf(view, seat);
    const removable = this.#hosting && seat !== view.you?.seat && (isTaken(chair) || invited);
    const tags = [
      chair.bot && h("span.tag", t(`bot.${chair.bot}`)),
      invited && h("span.tag", t("waiting.invited")),
      chair.player && chair.player.id === view.host && h("span.tag", t("waiting.host")),
      seat === view.you?.seat && h("span.tag.gold", t("seat.you")),
      Boolean(view.rules.teams) && h(`span.tag.team-${seat % 2}`, t(`team.${seat % 2}`)),
    ];
    const vacant = !isTaken(chair) && !invited;
    return h(
      `.chair.${placeOf(seat, view.you?.seat ?? 0)}`,
      { "data-seat": seat, class: { taken: isTaken(chair) } },
      h("bdi", chair.player ? nameButton(chair.player, view.id) : vacant ? t("waiting.open") : name),
      h("small", tags),
      this.#maySit(chair) && button(".gold", t("waiting.sit"), () => this.#sit(seat)),
      vacant && this.#hosting && button(".invite", t("waiting.invite_one"), () => openInvitation(this.game, seat)),
      removable &&
        button(".quiet.kick", "×", () => this.#kick(chair, name), { "aria-label": t("waiting.kick", { name }) }),
    );
  }

  #sit = trying(async (/** @type {number} */ seat) => {
    const name = /** @type {HTMLInputElement | null} */ (page.querySelector("[name=name]"));
    await needAccount(name?.value);
    await this.game.command("join", { seat, entropy: randomHex() });
  });

  #start = trying(async () => {
    const names = listed(this.#awaited);
    const label = t("waiting.start_with_bots");
    if (names && !(await confirmed(label, t("waiting.start_without", { names }), label))) return;
    const entropy = this.game.view.you ? randomHex() : undefined;
    await this.game.command("start", { entropy }).catch(ignoring("already_started"));
  });

  #leave = trying(async () => {
    await leave(this.game.id);
    await go("/");
  });

  #cancel = trying(async () => (await askToClose(this.game.view)) && go("/"));

  #kick = trying(async (/** @type {Chair} */ { seat, player, reserved_for: invited }, /** @type {string} */ name) => {
    /** @type {[string, boolean][]} */
    const choices = [
      [t("waiting.remove"), false],
      [t("waiting.ban"), true],
    ];
    const ban = player ? await choose(t("waiting.kick", { name }), t("waiting.kick_how"), choices) : false;
    // Naming the player keeps a late or repeated kick from hitting whoever has sat down since.
    const body = { seat, ban, player: player?.id ?? invited ?? undefined };
    if (ban !== undefined) await this.game.command("kick", body).catch(ignoring("stale"));
  });
}

/** @param {View} view */
export function drawLinks(view) {
  const watching = [
    h("p.soft", t("waiting.watch_link")),
    shareLink(t("waiting.watch_link"), playAddress(view.id, view.watch_code)),
  ];
  if (view.status !== "waiting") return watching;
  return [
    h("p.soft", t("waiting.invite_how"), " ", h("code", view.code)),
    shareLink(t("waiting.invite"), playAddress(view.id, view.code)),
    watching,
  ];
}
