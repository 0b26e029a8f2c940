// The reader's own part in a tournament: joining, finding a partner, their table, and withdrawing.

import { openAccount, refreshAccount } from "../lib/account.js";
import { account, address, call, needAccount } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { field, form, nameInput } from "../lib/forms.js";
import { fullName, markOf } from "../lib/names.js";
import { confirmed, openDialog, trying } from "../lib/notices.js";
import { drawTerms, takesNewcomers } from "../lib/operator.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { counted } from "./describe.js";
import { drawWayToJoin, joinAddress } from "./invitation.js";
import { figure } from "./sides.js";

/** @import { Line, Tournament } from "./tournament.js" */

/** Whether naming this entrant would make the reader their partner. @param {Tournament} tournament @param {Line} line */
export function mayPairWith(tournament, { state, asked, player }) {
  const me = account()?.player.id;
  const free = tournament.own ? tournament.own.state === "unpaired" && !tournament.over : tournament.takesEntrants;
  const willing = state === "unpaired" && player.id !== me && (!asked || asked === me);
  return willing && free && !tournament.blocked.has(player.id) && Boolean(me || takesNewcomers());
}

/** @param {Tournament} tournament @param {string} [partner] */
async function join(tournament, partner) {
  const input = /** @type {HTMLInputElement | null} */ (document.querySelector(".entry [name=name]"));
  // A button in the list of entrants joins too, without the form's own check.
  if (input && !input.reportValidity()) return;
  const name = input?.value.trim();
  if (name && account()) await call("PATCH", "/me", { body: { name } }).then(refreshAccount);
  await needAccount(name);
  await tournament.command("POST", "/join", { partner });
  focusHeading();
}

/** For when the button that was pressed has gone. */
function focusHeading() {
  /** @type {HTMLElement | null} */ (document.querySelector(".entry h2"))?.focus();
}

export const joinWith = trying(join);

/** @param {Tournament} tournament @param {string} [typed] a partner's username */
async function joinNaming(tournament, typed = "") {
  const username = typed.trim().replace(/^@/, "");
  await join(tournament, username ? `user:${username}` : undefined);
}

/** Nobody would know "Guest 1234" in the standings. */
function lacksName() {
  const me = account()?.player;
  return !me || !(me.username || markOf(me));
}

/** @param {boolean} required */
const partnerInput = (required) =>
  h("input", { name: "partner", required, maxlength: 40, autocapitalize: "none", autocomplete: "off" });

export class Entry {
  element = h("section.paper.entry");
  /** The reader's game in play. @type {Api["GameSummary"] | undefined} */
  table;
  #formFor = "";
  #linkedPartner = new URLSearchParams(location.search).get("partner") ?? "";

  /** @param {Tournament} tournament */
  constructor(tournament) {
    this.tournament = tournament;
  }

  draw() {
    const { own, takesEntrants, organising, summary } = this.tournament;
    const suitor = this.#suitor();
    const joining = !own && takesEntrants && (account() || takesNewcomers()) && (!organising || suitor);
    // Drawing a form again would wipe its refusal whenever someone else joins.
    const formFor = joining ? [!account(), lacksName(), this.tournament.teams, suitor?.id, summary.status].join() : "";
    if (formFor && formFor === this.#formFor) return;
    this.#formFor = formFor;
    patch(this.element, own ? this.#drawOwn(own, suitor) : joining ? this.#drawForm(suitor) : this.#drawShut());
  }

  /** Whoever has asked the reader to be their partner, here or by sending their link. */
  #suitor() {
    const { tournament } = this;
    const me = account()?.player.id;
    const asker = [...tournament.lines.values()].find(({ asked }) => me && asked === me);
    return [tournament.lines.get(this.#linkedPartner), asker].find((line) => line && mayPairWith(tournament, line))
      ?.player;
  }

  /** @param {Api["PlayerName"]} [suitor] */
  #drawForm(suitor) {
    const { tournament } = this;
    const naming = tournament.teams && !suitor;
    return [
      heading(t("tournament.join.title")),
      suitor && h("p", t("tournament.wanted_by", { name: fullName(suitor) })),
      tournament.summary.status === "playing" && h("p.soft", t("tournament.join.late")),
      form(
        t(suitor ? "tournament.join.together" : "tournament.join"),
        ({ partner }) => (suitor ? join(tournament, suitor.id) : joinNaming(tournament, partner)),
        lacksName() && h(".name", field(t("tournament.join.name"), Object.assign(nameInput(), { required: true }))),
        naming && [field(t("tournament.join.partner"), partnerInput(false)), h("p.soft", t("tournament.join.single"))],
      ),
      suitor && h(".row.foot", this.#declineButton(suitor)),
      !account() && [h(".row.foot", button(".link", t("account.log_in_instead"), openAccount)), drawTerms()],
    ];
  }

  #drawShut() {
    const { over, takesEntrants, organising } = this.tournament;
    if (organising) return null;
    if (takesEntrants) return [h("p", t("account.closed")), button(".primary", t("account.log_in"), openAccount)];
    return !over && h("p.soft", t("tournament.join.too_late"));
  }

  /** @param {Line} own @param {Api["PlayerName"]} [suitor] */
  #drawOwn(own, suitor) {
    const { tournament } = this;
    const { summary, over, entered, lines } = tournament;
    const standing = own.played > 0 && h("p", t("tournament.own.standing", { ...own, points: figure(own.points) }));
    if (over) return standing && [heading(t("tournament.own.result")), standing];
    if (!entered) {
      const back = own.state === "withdrawn" && summary.system !== "knockout";
      return [
        heading(t(`tournament.own.${own.state}`)),
        standing,
        back && button(".primary", t("tournament.rejoin"), () => joinWith(tournament)),
      ];
    }
    const partner = lines.get(own.partner ?? "")?.player;
    return [
      heading(t(this.table ? "tournament.own.playing" : "tournament.own.entered")),
      standing,
      own.state === "unpaired"
        ? this.#drawSingle(own, suitor)
        : partner && h("p", t("tournament.own.partner", { name: fullName(partner) })),
      this.table
        ? h("a.button.primary", { href: playAddress(this.table.id) }, t("news.go"))
        : h("p.soft", this.#whatNext()),
      h(".row.foot", button(".link", t("tournament.withdraw"), this.#withdraw)),
    ];
  }

  #whatNext() {
    const { stage, stages, tables_in_play: playing } = this.tournament.summary;
    const waiting = playing ? `${counted("tournament.own.waiting", playing)} ` : "";
    return waiting + (stage && stage === stages ? "" : t("tournament.own.stay"));
  }

  /** @param {Line} own @param {Api["PlayerName"]} [suitor] */
  #drawSingle({ asked }, suitor) {
    const { tournament } = this;
    if (suitor) {
      const agree = button(".primary", t("tournament.pair_up"), () => joinWith(tournament, suitor.id));
      const wish = h("p", t("tournament.wanted_by", { name: fullName(suitor) }));
      return h(".single", wish, agree, h(".row.foot", this.#declineButton(suitor)));
    }
    return h(
      ".single",
      h("p", t(asked ? "tournament.own.asked" : "tournament.own.single")),
      h(
        ".row",
        button(".gold", t("tournament.partner.invite"), () => this.#invitePartner()),
        asked && button("", t("tournament.partner.anyone"), () => joinWith(tournament)),
      ),
    );
  }

  /** @param {Api["PlayerName"]} suitor */
  #declineButton({ id }) {
    const { tournament } = this;
    const decline = trying(async () => {
      if (id === this.#linkedPartner) this.#forgetLink();
      if (account()) await tournament.command("POST", "/decline", { player: id });
      tournament.onchange();
      focusHeading();
    });
    return button("", t("tournament.partner.decline"), decline);
  }

  #forgetLink() {
    this.#linkedPartner = "";
    const here = new URL(location.href);
    here.searchParams.delete("partner");
    history.replaceState(history.state, "", here);
  }

  #invitePartner() {
    const { tournament } = this;
    const ask = async (/** @type {Record<string, string>} */ { partner }) => {
      await joinNaming(tournament, partner);
      dialog.close();
    };
    const link = address(joinAddress(tournament), { partner: account()?.player.id });
    const dialog = openDialog(
      t("tournament.partner.invite"),
      drawWayToJoin(link, t("tournament.partner.link")),
      form(t("tournament.partner.ask"), ask, field(t("tournament.partner.username"), partnerInput(true))),
    );
  }

  #withdraw = trying(async () => {
    const { summary, own } = this.tournament;
    const when = summary.status === "waiting" ? "early" : summary.system === "knockout" ? "for_good" : "late";
    const meaning = [t(`tournament.withdraw.${when}`), own?.partner && t("tournament.withdraw.partner")];
    const label = t("tournament.withdraw");
    if (await confirmed(label, meaning.filter(Boolean).join(" "), label))
      await this.tournament.command("POST", "/withdraw");
  });
}

/** @param {string} text */
const heading = (text) => h("h2", { tabindex: -1 }, text);
