// Finding three other people, and waiting until they are found.

import { account, call, client, needAccount, Problem, post } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { check, field, form, nameInput, select } from "../lib/forms.js";
import { go } from "../lib/navigation.js";
import { openDialog, trying } from "../lib/notices.js";
import { gameName } from "../lib/settings.js";
import { playAddress } from "../lib/shell.js";
import { t } from "../lib/words.js";
import { SEATS } from "../table/seats.js";
import { OFFERS, offerChoices } from "./variants.js";

const BOTS_AFTER_SECONDS = 30;
// Each look renews the ticket, so one whose owner has gone, or cannot be heard, soon seats nobody.
const LOOK_MS = 2000;
// A hidden tab may look only when it is pinged, which is every five seconds.
const LAPSE_SECONDS = 7;

/** Calls off the withdrawal of the last search, if that is still being tried. */
let withdrawal = new AbortController();

export function openMatchmaking() {
  const registered = Boolean(account()?.player.username);
  const kinds = [
    ["bots", t("find.bots", { seconds: BOTS_AFTER_SECONDS })],
    ["people", t("find.people")],
    ["rated", t(registered ? "find.rated" : "find.rated_needs")],
  ].map(([value, label], place) =>
    check(label, { type: "radio", name: "kind", value, checked: !place, disabled: value === "rated" && !registered }),
  );
  const submit = async (/** @type {Record<string, string>} */ { offer, kind, name }) => {
    const { variant, rules } = OFFERS[offer];
    const bots_after_seconds = kind === "bots" ? BOTS_AFTER_SECONDS : null;
    await needAccount(name);
    await search({ variant, rules, rated: kind === "rated", bots_after_seconds, lapse_seconds: LAPSE_SECONDS });
    dialog.close();
  };
  const games = offerChoices((offer) => offer.matched);
  const dialog = openDialog(
    t("home.find"),
    form(
      t("find.search"),
      submit,
      !account() && field(t("waiting.your_name"), nameInput()),
      field(t("new.variant"), select({ name: "offer" }, games)),
      h("fieldset", h("legend", t("find.with")), kinds),
    ),
  );
}

/** @param {Api["NewTicket"] & {variant: string}} wish */
async function search(wish) {
  withdrawal.abort();
  const ticket = await post("/matchmaking", wish);
  if (ticket.game) await go(playAddress(ticket.game));
  else wait(wish);
}

/** @param {Api["NewTicket"] & {variant: string}} wish */
function wait(wish) {
  const waiting = new AbortController();
  const { signal } = waiting;
  const state = h(
    ".search",
    { role: "status" },
    h(
      ".searching",
      { "aria-hidden": true },
      h(
        "span.set",
        SEATS.map(() => h("span.tile.back")),
      ),
    ),
    h("p.soft", gameName(wish), wish.rated && ` · ${t("rated")}`),
    button("", t("find.cancel"), () => dialog.close()),
  );
  const dialog = openDialog(t("find.searching"), state);

  /** @param {string} why */
  const end = (why) => {
    waiting.abort();
    const again = trying(() => search(wish).then(() => dialog.close()));
    dialog.querySelector("h2")?.replaceChildren(t("find.ended"));
    patch(state, h("p", why), button(".primary", t("find.again"), again));
  };
  // No look waits for the last, or one stalled request would let the ticket lapse.
  const look = async () => {
    try {
      const { game } = await call("GET", "/matchmaking", { patienceMs: 0 });
      if (signal.aborted || !game) return;
      waiting.abort();
      await go(playAddress(game));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (signal.aborted || problem.passing || problem.status >= 500) return;
      end(problem.code === "not_found" ? t("find.lapsed") : problem.message);
    }
  };
  // The stream makes a match prompt, and its pings go on in a hidden tab, whose timers are slowed.
  const stop = client.follow("/me/stream", { onevent: look, onping: look });
  const timer = setInterval(look, LOOK_MS);
  signal.addEventListener("abort", () => {
    stop();
    clearInterval(timer);
  });

  const withdraw = trying(async (/** @type {Event} */ { type }) => {
    waiting.abort();
    withdrawal = new AbortController();
    const options = { keepalive: true, patienceMs: Infinity, signal: withdrawal.signal };
    // A ticket comes back only if it was seated first, and then three people are waiting at its table.
    const seated = await call("DELETE", "/matchmaking", options).catch((problem) =>
      options.signal.aborted ? null : Promise.reject(problem),
    );
    if (seated && type === "close") await go(playAddress(seated.game));
  });
  dialog.addEventListener("close", withdraw, { signal });
  addEventListener("pagehide", withdraw, { signal });
}
