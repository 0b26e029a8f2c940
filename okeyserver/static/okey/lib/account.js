// The dialogs for naming oneself, registering, and logging in and out.

import { account, call, deviceName, get, ignoring, keepAccount, Problem, post } from "./api.js";
import { button, h } from "./dom.js";
import { check, field, form, nameInput, passwordInput, usernameInput } from "./forms.js";
import { go } from "./navigation.js";
import { openDialog, trying } from "./notices.js";
import { drawTerms, takesNewcomers } from "./operator.js";
import { holdRecoveryCode, renewRecoveryCode } from "./recovery-code.js";
import { playerName, t } from "./words.js";

/** @typedef {{username: string, password: string, device: string}} Credentials */

/** @param {Api["Account"]} player */
function keepPlayer(player) {
  const signedIn = account();
  if (signedIn?.player.id !== player.id || JSON.stringify(signedIn.player) === JSON.stringify(player)) return;
  keepAccount({ ...signedIn, player });
}

/** Catches up with a change that was made on another device, or whose answer was lost. */
export async function refreshAccount() {
  const player = account() && (await get("/me").catch(ignoring("unauthenticated")));
  if (player) keepPlayer(player);
}

export function openAccount() {
  const me = account()?.player;
  if (!me) return openCredentials("log_in");
  const rename = async (/** @type {Record<string, string>} */ { name }) => {
    // A guest's made-up name is shown in the page's language, and saving that would fix it for everyone.
    if (name !== playerName(me)) keepPlayer(await call("PATCH", "/me", { body: { name } }));
    dialog.close();
  };
  /** @param {"register" | "log_in"} purpose */
  const way = (purpose) =>
    button("", t(`account.${purpose}`), () => {
      dialog.close();
      openCredentials(purpose);
    });
  /** @param {string} href @param {string} label */
  const link = (href, label) => h("a.button", { href, onclick: () => dialog.close() }, label);
  const dialog = openDialog(
    t("account.title"),
    h("p.soft", me.username ? t("account.registered", me) : t("account.guest")),
    form(t("account.rename"), rename, field(t("account.name"), nameInput(playerName(me)))),
    h(
      ".row.foot",
      me.username
        ? button("", t("account.log_out"), trying(logOut))
        : [takesNewcomers() && way("register"), way("log_in")],
      link(`/#/player/${me.id}`, t("account.my_page")),
      link("/#/account", t("account.settings")),
    ),
  );
}

/** @param {"register" | "log_in"} purpose */
export function openCredentials(purpose) {
  const registering = purpose === "register";
  const submit = async (/** @type {Record<string, string>} */ { username, password, merge }) => {
    const credentials = { username, password, device: deviceName() };
    if (registering) await signIn(await register(credentials), password);
    else keepAccount(await logIn(credentials, Boolean(merge)));
    dialog.close();
    location.reload();
  };
  const other = registering ? "log_in" : "register";
  const dialog = openDialog(
    t(`account.${purpose}`),
    h("p.soft", t(takesNewcomers() ? `account.${purpose}_why` : "account.closed")),
    form(
      t(`account.${purpose}`),
      submit,
      field(t("account.username"), usernameInput()),
      field(t("account.password"), passwordInput("password", registering ? "new" : "current")),
      !registering && offerToMerge(),
    ),
    registering && drawTerms(),
    h(
      ".row.foot",
      takesNewcomers() &&
        button(".link", t(`account.${other}_instead`), () => {
          dialog.close();
          openCredentials(other);
        }),
      !registering && h("a", { href: "/#/recover", onclick: () => dialog.close() }, t("account.forgot")),
    ),
  );
}

export const offerToMerge = () =>
  account()?.player.guest && check(t("account.merge"), { name: "merge", checked: true });

/**
 * After registering or recovering. The next page shows the recovery code. If it was lost with an answer, another is made.
 * @param {Api["SignedIn"] & {recovery_code?: string}} answer
 * @param {string} password
 */
export async function signIn({ token, player, recovery_code: code }, password) {
  keepAccount({ token, player });
  if (code) holdRecoveryCode(code);
  else await renewRecoveryCode(password);
}

/** @param {Credentials} credentials */
async function register(credentials) {
  try {
    return await post("/auth/register", credentials);
  } catch (problem) {
    // An earlier try may have made the account, and only its answer was lost. Then the password opens it.
    if (!(problem instanceof Problem)) throw problem;
    const mayBeMine = problem.code === "forbidden" || (problem.code === "username_taken" && problem.repeated);
    if (!mayBeMine) throw problem;
    return logIn(credentials, false).catch(() => Promise.reject(problem));
  }
}

/** @param {Credentials} credentials @param {boolean} merge @returns {Promise<Api["SignedIn"]>} */
export async function logIn(credentials, merge) {
  try {
    return await post("/auth/login", { ...credentials, merge: merge || undefined });
  } catch (problem) {
    // A try whose answer was lost has ended the guest's token, and the page has dropped it since.
    if (merge && problem instanceof Problem && problem.field === "merge") return logIn(credentials, false);
    // Here it is about the password, and does not mean that the player has been logged out.
    if (problem instanceof Problem && problem.code === "unauthenticated") problem.message = problem.detail;
    throw problem;
  }
}

/** Stays on the page. */
export async function signOut() {
  await post("/auth/logout").catch(ignoring("unauthenticated", "banned"));
  keepAccount(null);
}

async function logOut() {
  await signOut();
  await go("/");
}

export async function forgetAccount() {
  keepAccount(null);
  await go("/");
}
