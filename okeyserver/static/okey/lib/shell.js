// What every page has: the bar at the top, and the sign of an outage.

import { forgetAccount, openAccount, refreshAccount } from "./account.js";
import { account, address, client } from "./api.js";
import { button, byId, h, patch } from "./dom.js";
import { outageNotice, toast, trying } from "./notices.js";
import { readOperatorSettings } from "./operator.js";
import { showHeldRecoveryCode } from "./recovery-code.js";
import { language, playerName, switchLanguage, t } from "./words.js";

export const page = byId("page");
export const gameId = () => location.pathname.split("/")[2];
export const codeInAddress = () => new URLSearchParams(location.search).get("code");
/** @param {string} id @param {string | null} [code] */
export const playAddress = (id, code) => address(`/play/${id}`, { code });

document.body.append(outageNotice());
client.addEventListener("trouble", () => document.body.classList.toggle("troubled", client.troubled));
addEventListener("revoked", () => toast(t("error.unauthenticated"), "refusal"));
readOperatorSettings();
showHeldRecoveryCode();
trying(refreshAccount, (problem) => problem.code === "banned" && toast(problem.message, "refusal"))();

/** @param {Content[]} middle */
export function drawBar(...middle) {
  const player = account()?.player;
  patch(
    byId("top"),
    h("a.brand", { href: "/", "aria-label": t("lobby") }, h("span", "Okey")),
    h("nav", middle),
    button(".quiet.language", language === "en" ? "TR" : "EN", switchLanguage, { "aria-label": t("other_language") }),
    button(".quiet.who", h("bdi", player ? playerName(player) : t("account.log_in")), openAccount),
  );
}

/** @param {string} message @param {Content[]} ways other ways on than the lobby */
export function drawDeadEnd(message, ...ways) {
  const lobby = h("a.button.primary", { href: "/" }, t("lobby"));
  patch(page, h("section.paper.dead-end", h("p", message), h(".row", ways, lobby)));
}

/** For a page that could not be read. @param {import("../client/problem.js").Problem} problem */
export function drawFailure({ message, code }) {
  if (code === "banned") return drawDeadEnd(message, button("", t("account.log_out"), trying(forgetAccount)));
  const final = ["not_found", "invalid"].includes(code);
  drawDeadEnd(message, !final && button("", t("try_again"), () => location.reload()));
}
