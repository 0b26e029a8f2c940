// @ts-nocheck
// The dialog for naming oneself, registering, and logging in and out.

import { account, call, get, keepAccount, post } from "./api.js";
import { button, h } from "./dom.js";
import { field, form, openDialog, trying } from "./notices.js";
import { t } from "./words.js";

export const nameInput = (value) => h("input", { name: "name", value, maxlength: 32, autocomplete: "nickname" });

export const openAccount = trying(async () => {
  const me = account() && (await get("/me"));
  if (!me) return openCredentials("log_in");
  const rename = async ({ name }) => {
    const player = await call("PATCH", "/me", { body: { name } });
    keepAccount({ ...account(), player });
    dialog.close();
  };
  const instead = (action) => () => {
    dialog.close();
    action();
  };
  const dialog = openDialog(
    t("account.title"),
    h("p.soft", me.username ? t("account.registered", me) : t("account.guest")),
    form(t("account.rename"), rename, field(t("account.name"), nameInput(me.name))),
    h(
      ".row.foot",
      h("a.button", { href: `/#/player/${me.id}`, onclick: () => dialog.close() }, t("account.my_page")),
      me.username
        ? button("", t("account.log_out"), trying(logOut))
        : [
            button(
              "",
              t("account.register"),
              instead(() => openCredentials("register")),
            ),
            button(
              "",
              t("account.log_in"),
              instead(() => openCredentials("log_in")),
            ),
          ],
    ),
  );
});

function openCredentials(purpose) {
  const registering = purpose === "register";
  const submit = async (credentials) => {
    keepAccount(await post(registering ? "/auth/register" : "/auth/login", credentials));
    location.reload();
  };
  const other = registering ? "log_in" : "register";
  const autocomplete = registering ? "new-password" : "current-password";
  const dialog = openDialog(
    t(`account.${purpose}`),
    h("p.soft", t(`account.${purpose}_why`)),
    form(
      t(`account.${purpose}`),
      submit,
      field(
        t("account.username"),
        h("input", { name: "username", required: true, autocomplete: "username", autocapitalize: "none" }),
      ),
      field(t("account.password"), h("input", { name: "password", required: true, autocomplete, type: "password" })),
    ),
    h(
      ".row.foot",
      button(".link", t(`account.${other}_instead`), () => {
        dialog.close();
        openCredentials(other);
      }),
    ),
  );
}

async function logOut() {
  await post("/auth/logout");
  keepAccount(null);
  location.assign("/");
}
