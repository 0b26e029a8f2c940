// For someone who is locked out: the recovery code, and the two pages that an e-mailed link opens.

import { logIn, offerToMerge, signIn } from "../lib/account.js";
import { account, deviceName, load, Problem, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { emailInput, field, form, passwordInput, usernameInput } from "../lib/forms.js";
import { t } from "../lib/words.js";

/** @param {string} title @param {Content[]} content */
const sheet = (title, ...content) => h("article.paper.account", h("h1", title), content);
const newPassword = () => [field(t("account.new_password"), passwordInput("password", "new")), offerToMerge()];
const codeInput = () => h("input", { name: "code", required: true, autocomplete: "off", spellcheck: "false" });

export const sendsEmail = async () => (await load("/server")).features.includes("email");

/** @param {Visit} visit */
export async function drawRecover({ show }) {
  const byEmail = await sendsEmail();
  /** @param {string} [sentTo] */
  const draw = (sentTo) =>
    show(
      sheet(
        t("recovery.title"),
        byEmail &&
          h(
            "section",
            h("h2", t("recovery.by_email")),
            form(t("recovery.send_link"), askForLink, field(t("recovery.email"), emailInput())),
            h("p", { role: "status" }, sentTo && t("recovery.link_sent", { email: sentTo })),
          ),
        h(
          "section",
          h("h2", t("recovery.by_code")),
          h("p.soft", t("recovery.by_code_how")),
          form(
            t("recovery.set_password"),
            (values) => setPassword("/auth/recover", { username: values.username, code: values.code }, values),
            field(t("account.username"), usernameInput()),
            field(t("recovery.code"), codeInput()),
            newPassword(),
          ),
        ),
      ),
    );
  const askForLink = async (/** @type {Record<string, string>} */ { email }) => {
    await post("/auth/forgot", { email });
    draw(email);
  };
  draw();
}

/** @param {Visit} visit */
export async function drawReset({ show, id: token = "" }) {
  // A token starts with its player's id.
  const { username } = await load(`/players/${token.split("-")[0]}`).catch(() => ({}));
  show(
    sheet(
      t("recovery.choose"),
      h("p.soft", t("recovery.choose_how")),
      form(
        t("recovery.set_password"),
        (values) => setPassword("/auth/reset", { token }, values),
        // One message can hold links for several accounts, and a password manager needs the name too.
        username && field(t("account.username"), usernameInput({ value: username, readonly: true })),
        newPassword(),
      ),
      h("p", h("a", { href: "#/recover" }, t("recovery.new_link"))),
    ),
  );
}

/** It waits for a press, since mail scanners open links too. @param {Visit} visit */
export function drawConfirm({ show, id: token = "" }) {
  const settings = () => h("p", h("a", { href: "#/account" }, t("account.settings")));
  const submit = async () => {
    await post("/auth/confirm-email", { token });
    show(sheet(t("recovery.email"), h("p", { role: "status" }, t("recovery.confirmed")), settings()));
  };
  show(sheet(t("recovery.email"), form(t("recovery.confirm"), submit, h("p", t("recovery.confirm_how"))), settings()));
}

/** @param {string} path @param {Record<string, string>} proof @param {Record<string, string>} typed */
async function setPassword(path, proof, { username, password, merge: ticked }) {
  const [device, merge] = [deviceName(), Boolean(ticked && account())];
  const signedIn = await post(path, { ...proof, password, device, merge }).catch((problem) => {
    if (!(problem instanceof Problem)) throw problem;
    if (problem.code === "unauthenticated") problem.message = problem.detail;
    // An earlier try may have used the code or the link up, and only its answer was lost.
    if (!problem.repeated || problem.passing) throw problem;
    return logIn({ username, password, device }, merge).catch(() => Promise.reject(problem));
  });
  await signIn(signedIn, password);
  // The link must not stay in the history.
  location.replace("/");
}
