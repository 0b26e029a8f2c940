// The account's settings: its password, the ways back in, its devices, and deleting it.

import { forgetAccount, openCredentials } from "../lib/account.js";
import { account, call, ignoring, load } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { field, form, passwordInput } from "../lib/forms.js";
import { choose, toast, trying } from "../lib/notices.js";
import { takesNewcomers } from "../lib/operator.js";
import { day, t } from "../lib/words.js";
import { sendsEmail } from "./recovery.js";
import { drawEmail, drawRecoveryCode } from "./recovery-settings.js";

/** @param {Visit} visit */
export async function drawAccount(visit) {
  const redraw = () => drawAccount(visit);
  const read = (/** @type {string} */ path) => account() && load(path).catch(ignoring("unauthenticated"));
  const [devices, recovery, canSend] = await Promise.all([read("/me/tokens"), read("/me/recovery"), sendsEmail()]);
  const me = account()?.player;
  /** @param {string} name @param {Content} content */
  const section = (name, content) => h("section", h("h2", t(`account.${name}`)), content);
  /** @param {"register" | "log_in"} purpose */
  const way = (purpose) => button(".primary", t(`account.${purpose}`), () => openCredentials(purpose));
  const sections = me && [
    me.username
      ? h("p.soft", t("account.registered", me))
      : [h("p", t("account.guest")), takesNewcomers() && way("register")],
    me.username && section("change_password", drawPasswordForm(me.username, redraw)),
    me.username && h("section", h("h2", t("recovery.code")), drawRecoveryCode(recovery, redraw)),
    me.username &&
      (canSend || recovery.email) &&
      h("section", h("h2", t("recovery.email")), drawEmail(recovery, canSend, redraw)),
    section("devices", drawDevices(devices.results, redraw)),
    h("section", h("h2", t("apps.title")), h("a.button", { href: "#/apps" }, t("apps.manage"))),
    section("delete", [h("p", t("account.delete_how")), button("", t("account.delete"), deleteAccount)]),
  ];
  visit.show(
    h("article.paper.account", h("h1", t("account.settings")), sections || [h("p", t("account.none")), way("log_in")]),
  );
}

/** @param {string} username @param {() => Promise<void>} redraw */
function drawPasswordForm(username, redraw) {
  /** @param {Record<string, string>} values @param {HTMLFormElement} element */
  const change = async ({ current_password, new_password }, element) => {
    const send = (/** @type {string} */ current) =>
      call("POST", "/me/password", { body: { current_password: current, new_password }, repeatable: true });
    // If only the answer to an earlier try was lost, the new password is already the current one.
    await send(current_password).catch((problem) =>
      problem.repeated && problem.field === "current_password" ? send(new_password) : Promise.reject(problem),
    );
    element.reset();
    toast(t("account.password_changed"));
    await redraw();
  };
  return form(
    t("account.change_password"),
    change,
    // It tells a password manager whose password this is.
    h("input", { hidden: true, autocomplete: "username", value: username }),
    field(t("account.current_password"), passwordInput("current_password", "current")),
    field(t("account.new_password"), passwordInput("new_password", "new")),
  );
}

/** @param {Api["DeviceToken"][]} devices @param {() => Promise<void>} redraw */
function drawDevices(devices, redraw) {
  const logOut = (/** @type {string} */ path) =>
    trying(() => call("DELETE", path).catch(ignoring("not_found")).then(redraw));
  const rows = devices.map(({ id, device, current, personal, created_at, used_at }) =>
    h(
      "li",
      { "data-key": id },
      h(
        "div",
        h("b", h("bdi", device || t("account.unnamed_device"))),
        personal && h("small.soft", t("apps.personal")),
        h("small.soft", t("account.device_days", { since: day(created_at), used: day(used_at) })),
      ),
      current
        ? h("span.tag.gold", t("account.this_device"))
        : button("", t("account.log_device_out"), logOut(`/me/tokens/${id}`)),
    ),
  );
  return [h("ul.games", rows), devices.length > 2 && button("", t("account.log_others_out"), logOut("/me/tokens"))];
}

const deleteAccount = trying(async () => {
  const sure = await choose(t("account.delete"), t("account.delete_sure"), [
    [t("account.keep"), false],
    [t("account.delete_for_good"), true],
  ]);
  if (!sure) return;
  // After a lost answer the token is gone with the account. One that was revoked beforehand has deleted nothing.
  await call("DELETE", "/me").catch((problem) =>
    problem.repeated && problem.code === "unauthenticated" ? null : Promise.reject(problem),
  );
  await forgetAccount();
});
