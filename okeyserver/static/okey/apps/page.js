// The lobby's page of the apps that one has let in, one's personal tokens, and the apps that one has registered.

import { openCredentials } from "../lib/account.js";
import { account, ignoring, load } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { fullName } from "../lib/names.js";
import { day, t } from "../lib/words.js";
import { drawOwnApps } from "./own.js";
import { drawList, drawRow, removing, scopeNames } from "./parts.js";
import { drawTokens } from "./tokens.js";

/** @param {Visit} visit */
export async function drawApps(visit) {
  const redraw = () => drawApps(visit);
  const lists = ["/me/apps", "/me/tokens", "/apps"];
  const found = account() && (await Promise.all(lists.map((path) => load(path))).catch(ignoring("unauthenticated")));
  const [allowed, tokens, own] = found?.map(({ results }) => results) ?? [];
  /** @param {string} name @param {Content} content */
  const section = (name, content) => h("section", h("h2", t(`apps.${name}`)), content);
  const sections = found
    ? [
        section("allowed", drawAllowed(allowed, redraw)),
        section("tokens", drawTokens(tokens, redraw)),
        section("own", drawOwnApps(own, redraw)),
      ]
    : [h("p", t("account.none")), button(".primary", t("account.log_in"), () => openCredentials("log_in"))];
  visit.show(h("article.paper.account.apps", h("h1", t("apps.title")), sections));
}

/** @param {Api["AllowedApp"][]} apps @param {() => Promise<void>} redraw */
function drawAllowed(apps, redraw) {
  const rows = apps.map(({ client_id, name, owner, scopes, created_at, used_at }) =>
    drawRow(
      client_id,
      name,
      [
        t("apps.by", { owner: fullName(owner) }),
        scopeNames(scopes),
        t("apps.days", { since: day(created_at), used: day(used_at) }),
      ],
      button("", t("apps.shut_out"), removing(`/me/apps/${client_id}`, "shut_out", name, redraw)),
    ),
  );
  return rows.length ? drawList(rows) : h("p.soft", t("apps.none_allowed"));
}
