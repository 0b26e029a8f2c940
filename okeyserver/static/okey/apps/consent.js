// The consent page, /oauth/authorize, where a player lets an app in or does not.

import { openCredentials, signOut } from "../lib/account.js";
import { account, load, needAccount, post } from "../lib/api.js";
import { button, h, patch } from "../lib/dom.js";
import { fullName } from "../lib/names.js";
import { trying } from "../lib/notices.js";
import { drawTerms, takesNewcomers } from "../lib/operator.js";
import { drawBar, drawFailure, page } from "../lib/shell.js";
import { t } from "../lib/words.js";

const request = location.search.slice(1);
// Another site could bring this page to the front between the two clicks of a double click.
const NOTICED_MS = 700;

/** @param {string} title @param {Content[]} content */
const show = (title, ...content) => patch(page, h("section.paper.consent", h("h1", title), content));

/** Keeps a name that is written from right to left from turning the sentence around it. @param {string} name */
const isolated = (name) => `\u2068${name}\u2069`;

/** Unlike its name, an app cannot choose this freely. @param {string} address */
function describeWayBack(address) {
  const { protocol, host } = new URL(address);
  if (protocol === "https:") return t("consent.to_site", { host });
  return protocol === "http:" ? t("consent.to_program") : t("consent.to_app", { scheme: protocol.slice(0, -1) });
}

/** @param {Api["Consent"]} consent */
function draw(consent) {
  const app = isolated(consent.name);
  const me = account()?.player;
  /** @param {string} address */
  const leave = (address) => {
    asked = undefined;
    // A browser may want a fresh tap before it opens another app. A site that got its code twice would lose its grant.
    const again = !/^https?:/.test(address) && h("a.button.primary", { href: address }, t("consent.back", { app }));
    show(t("consent.done"), h(".row.foot", again));
    location.replace(address);
  };
  const allow = trying(async () => leave((await post("/consent", { request })).redirect_url));
  const refuse = (/** @type {string} */ label) => button("", label, () => leave(consent.refuse_url));
  const logIn = (/** @type {string} */ kind) => button(kind, t("account.log_in"), () => openCredentials("log_in"));
  const beGuest = trying(() => needAccount());
  const beAnother = trying(() => signOut().then(() => openCredentials("log_in")));
  const wayBack = h("p.soft", describeWayBack(consent.refuse_url));

  drawBar();
  if (consent.mistake) {
    const mistake = h("p", h("code", { lang: "en" }, consent.mistake));
    return show(t("consent.mistake", { app }), mistake, wayBack, h(".row.foot", refuse(t("consent.back", { app }))));
  }
  show(
    t("consent.title", { app }),
    h("p.soft", t("consent.owner", { owner: isolated(fullName(consent.owner)) })),
    h("p", t("consent.may")),
    h(
      "ul",
      ["profile", ...consent.scopes].map((scope) => h("li", t(`scope.${scope}.about`))),
    ),
    h("p", t("consent.never")),
    wayBack,
    h(
      "p",
      h("b", me ? t("consent.as", { name: isolated(fullName(me)) }) : t("consent.log_in")),
      me?.username && [" ", button(".link", t("consent.as_another"), beAnother)],
    ),
    !me && takesNewcomers() && drawTerms(),
    h(
      ".row.foot",
      { "data-key": me?.id ?? "nobody" },
      refuse(t("consent.refuse")),
      me
        ? [me.guest && logIn(""), button(".primary", t("consent.allow"), allow, { disabled: !noticed })]
        : [takesNewcomers() && button("", t("consent.as_guest"), beGuest), logIn(".primary")],
    ),
  );
}

/** @type {Api["Consent"] | undefined} */
let asked;
const redraw = () => (asked ? draw(asked) : drawBar());

let noticed = false;
let noticing = 0;

function redrawAndWait() {
  noticed = false;
  redraw();
  clearTimeout(noticing);
  if (document.hidden) return;
  noticing = window.setTimeout(() => {
    noticed = true;
    redraw();
  }, NOTICED_MS);
}

for (const change of ["account", "focus", "visibilitychange"]) addEventListener(change, redrawAndWait);
addEventListener("operator", redraw);
drawBar();
trying(async () => {
  asked = await load("/consent", { request });
  redrawAndWait();
}, drawFailure)();
