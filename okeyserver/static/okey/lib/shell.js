// @ts-nocheck
// The bar at the top of every page.

import { openAccount } from "./account.js";
import { account, address } from "./api.js";
import { button, h, patch } from "./dom.js";
import { language, switchLanguage, t } from "./words.js";

export const page = document.getElementById("page");
export const gameId = () => location.pathname.split("/")[2];
export const codeInAddress = () => new URLSearchParams(location.search).get("code");
export const playAddress = (id, code) => address(`/play/${id}`, { code });

export function drawBar(...middle) {
  const name = account()?.player.name;
  patch(
    document.getElementById("top"),
    h("a.brand", { href: "/", "aria-label": t("lobby") }, h("span", "Okey")),
    h("nav", middle),
    button(".quiet.language", language === "en" ? "TR" : "EN", switchLanguage, { "aria-label": t("other_language") }),
    button(".quiet.who", h("bdi", name ?? t("account.log_in")), openAccount),
  );
}

export function drawDeadEnd(message) {
  patch(page, h("section.paper.dead-end", h("p", message), h("a.button.primary", { href: "/" }, t("lobby"))));
}
