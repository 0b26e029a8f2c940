// Bringing people in: the link, its QR code, and the code to say aloud.

import { address } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { shareLink } from "../lib/forms.js";
import { tournamentAddress } from "../lib/summons.js";
import { t } from "../lib/words.js";

/** @import { Tournament } from "./tournament.js" */

const RETRY_MS = 3000;
const ONLY_HERE = ["localhost", "127.0.0.1", "[::1]"];

/** @param {Tournament} tournament */
export const joinAddress = ({ id, code, summary }) =>
  tournamentAddress(id, summary.visibility === "private" ? code : null);

/** A picture is asked for without the token, so a private tournament's waits for its code. @param {Tournament} tournament */
export function drawQrCode({ path, code, summary }) {
  if (summary.visibility === "private" && !code) return null;
  const src = address(`/api/v1${path}/qr.svg`, { code: summary.visibility === "private" ? code : null });
  return h("img.qr", { src, alt: t("tournament.qr") });
}

addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLImageElement && target.matches(".qr"))) return;
    setTimeout(() => target.isConnected && target.setAttribute("src", target.src), RETRY_MS);
  },
  true,
);

/** @param {string} path @param {string} label */
export const drawWayToJoin = (path, label) => [h("p.soft", label), shareLink(label, path)];

/** @param {Tournament} tournament */
export function drawInvitation(tournament) {
  const { code, takesEntrants, organising } = tournament;
  if (!takesEntrants) return drawWayToJoin(joinAddress(tournament), t("tournament.share"));
  return [
    h("h2", t("tournament.invite")),
    drawQrCode(tournament),
    h("p.soft", t(code ? "waiting.invite_how" : "tournament.share"), " ", code && h("code", code)),
    shareLink(t("tournament.invite"), joinAddress(tournament)),
    organising && ONLY_HERE.includes(location.hostname) && h("p.caution", t("tournament.only_here")),
  ];
}
