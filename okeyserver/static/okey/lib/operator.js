// What the server's operator has set: a notice to all players, terms of use, and whether newcomers are taken.

import { load, Problem } from "./api.js";
import { button, h } from "./dom.js";
import { t } from "./words.js";

const DISMISSED = "okey.dismissed";

/** Pages are drawn without waiting for this, and again at the "operator" event. @type {Api["ServerView"] | undefined} */
let server;

export const takesNewcomers = () => server?.registration !== "closed";

export async function readOperatorSettings() {
  try {
    server = await load("/server");
  } catch (problem) {
    // The page itself says why the server refuses.
    if (problem instanceof Problem) return;
    throw problem;
  }
  const notice = drawNotice();
  if (notice) document.querySelector("main")?.before(notice);
  dispatchEvent(new Event("operator"));
}

/** It heads every page until it is dismissed. A table has no room for it, and keeps it in its menu. */
export function drawNotice() {
  const text = server?.notice;
  if (!text || localStorage.getItem(DISMISSED) === text) return null;
  const dismiss = () => {
    localStorage.setItem(DISMISSED, text);
    for (const notice of document.querySelectorAll(".notice")) notice.remove();
  };
  const close = button(".quiet", "×", dismiss, { "aria-label": t("close") });
  return h(".notice.inbox", { role: "status" }, h("p", h("span", { tabindex: 0 }, text), close));
}

/** For wherever a visitor can become a guest or register. */
export function drawTerms() {
  const link = server?.terms_url && h("a", { href: server.terms_url, target: "_blank", rel: "noreferrer" }, t("terms"));
  return link && h("p.terms", link);
}
