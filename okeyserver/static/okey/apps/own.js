// The apps that one has registered, and how their webhooks are going.

import { account, call } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { field, form } from "../lib/forms.js";
import { confirmed, openDialog, trying } from "../lib/notices.js";
import { language, t, tOr } from "../lib/words.js";
import { drawList, drawRow, removing, showSecret } from "./parts.js";

/** @typedef {Api["AppView"]} App */
/** @typedef {() => Promise<void>} Redraw */

/** @param {App[]} apps @param {Redraw} redraw */
export function drawOwnApps(apps, redraw) {
  if (account()?.player.guest) return h("p.soft", t("apps.guest"));
  const add = button("", t("apps.new_app"), () => openForm(null, redraw));
  return [h("p.soft", t("apps.own_why")), drawList(apps.map((app) => drawApp(app, redraw))), add];
}

/** @param {App} app @param {Redraw} redraw */
function drawApp(app, redraw) {
  const { client_id, name, webhook, webhook_url, players } = app;
  const retry = trying(() => change(app, { webhook_url }).then(redraw));
  const replace = trying(async () => {
    if (await confirmed(t("apps.new_secret"), t("apps.new_secret_sure"), t("apps.new_secret"))) await newSecret(app);
  });
  return drawRow(
    client_id,
    name,
    [["client_id: ", h("code", client_id)], t("apps.players", { players }), webhook && describeWebhook(webhook)],
    webhook && webhook.status !== "working" && button(".primary", t("try_again"), retry),
    button("", t("apps.change"), () => openForm(app, redraw)),
    webhook && button("", t("apps.new_secret"), replace),
    button("", t("apps.delete"), removing(`/apps/${client_id}`, "delete", name, redraw)),
  );
}

/** @param {Api["WebhookState"]} webhook */
function describeWebhook({ status, waiting, delivered_at, failure, stops_at }) {
  /** @param {string} time */
  const moment = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  if (status === "working") {
    return delivered_at ? t("webhook.working", { when: moment(delivered_at) }) : t("webhook.unused");
  }
  const why = tOr(`webhook.${failure}`, `HTTP ${failure}`);
  const words = stops_at
    ? t("webhook.failing", { why, waiting, when: moment(stops_at) })
    : t("webhook.stopped", { why });
  return h("span.trouble", words);
}

/** @param {App} app @param {object} body */
const change = (app, body) => call("PATCH", `/apps/${app.client_id}`, { body, repeatable: true });

/** @param {App} app */
async function newSecret(app) {
  const { webhook_secret } = await call("POST", `/apps/${app.client_id}/webhook-secret`, { repeatable: true });
  showSecret(t("apps.secret"), webhook_secret);
}

/** @param {App | null} app @param {Redraw} redraw */
function openForm(app, redraw) {
  const save = async (/** @type {Record<string, string>} */ { name, uris, webhook }) => {
    const body = { name, redirect_uris: uris.split(/,?\s+/).filter(Boolean), webhook_url: webhook.trim() || null };
    const saved = await (app ? change(app, body) : call("POST", "/apps", { body }));
    dialog.close();
    // The secret is shown when it is first of use.
    if (saved.webhook_url && !app) showSecret(t("apps.secret"), saved.webhook_secret);
    if (saved.webhook_url && app && !app.webhook_url) await trying(newSecret)(app);
    await redraw();
  };
  const address = { inputmode: "url", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const uris = h("textarea.addresses", { name: "uris", rows: 3, ...address }, app?.redirect_uris.join("\n"));
  const dialog = openDialog(
    t(app ? "apps.change_app" : "apps.new_app"),
    form(
      t(app ? "apps.save" : "apps.register"),
      save,
      field(t("apps.name"), h("input", { name: "name", value: app?.name, required: true, maxlength: 48 })),
      field(t("apps.redirect_uris"), uris),
      field(t("apps.webhook_url"), h("input", { name: "webhook", value: app?.webhook_url, ...address })),
    ),
  );
}
