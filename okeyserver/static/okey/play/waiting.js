// @ts-nocheck
// The table before the first deal: who has sat down, and the links that bring the rest.

import { nameInput } from "../lib/account.js";
import { account, call, needAccount, randomHex } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { field, shareLink, trying } from "../lib/notices.js";
import { playAddress } from "../lib/shell.js";
import { t, variantName } from "../lib/words.js";
import { isTaken, nameOf, placeOf } from "../table/seats.js";

export function drawWaitingRoom(game) {
  const { view } = game;
  const start = trying(() => game.command("start", { entropy: randomHex() }));
  const leaveBy = (request) =>
    trying(async () => {
      await request();
      location.assign("/");
    });
  return h(
    ".waiting",
    h(
      ".felt.gathering",
      view.seats.map((seat) => drawChair(game, seat)),
      h(".middle", h("h1", variantName(view.variant)), h("p", t("waiting.title"))),
    ),
    h(
      "section.paper",
      !view.you && !account() && field(t("waiting.your_name"), nameInput()),
      !view.you && h("p", t("waiting.choose_seat")),
      view.code && [h("h2", t("waiting.invite")), drawLinks(view)],
      h(
        ".row.foot",
        view.creator &&
          button(".primary", t(view.seats.every(isTaken) ? "waiting.start" : "waiting.start_with_bots"), start),
        view.creator &&
          button(
            "",
            t("waiting.cancel"),
            leaveBy(() => call("DELETE", game.path)),
          ),
        view.you &&
          !view.creator &&
          button(
            "",
            t("leave"),
            leaveBy(() => call("POST", `${game.path}/leave`)),
          ),
      ),
    ),
  );
}

export function drawLinks(view) {
  const watching = [
    h("p.soft", t("waiting.watch_link")),
    shareLink(t("waiting.watch_link"), playAddress(view.id, view.watch_code)),
  ];
  if (view.status !== "waiting") return watching;
  return [
    h("p.soft", t("waiting.invite_how"), " ", h("code", view.code)),
    shareLink(t("waiting.invite"), playAddress(view.id, view.code)),
    watching,
  ];
}

function drawChair(game, chair) {
  const { view } = game;
  const { seat } = chair;
  const sit = trying(async () => {
    await needAccount(document.querySelector("[name=name]")?.value.trim());
    await game.command("join", { seat, code: game.code ?? undefined, entropy: randomHex() });
    // The stream was opened as a spectator's.
    game.listen();
  });
  const kick = trying(() => game.command("kick", { seat }));
  const isKept = chair.reserved_for && chair.reserved_for !== account()?.player.id;
  const name = nameOf(view, seat);
  const sitter =
    isTaken(chair) &&
    h(
      ".plate",
      h(`span.avatar.avatar-${seat}`, { "aria-hidden": true }, [...name][0]),
      h("bdi.name", name),
      view.creator &&
        seat !== view.you?.seat &&
        button(".quiet.kick", "×", kick, { "aria-label": t("waiting.kick", { name }) }),
      h(
        ".tags",
        chair.bot && h("span.tag", t(`bot.${chair.bot}`)),
        seat === view.you?.seat && h("span.tag.gold", t("seat.you")),
      ),
    );
  return h(
    `.seat.${placeOf(seat, view.you?.seat ?? 0)}`,
    { "data-seat": seat },
    sitter ||
      (view.you || isKept
        ? h(".empty-chair", t(chair.reserved_for ? "waiting.kept" : "waiting.open"))
        : button(".gold", t("waiting.sit"), sit)),
    view.rules.teams && h(`span.tag.team-${seat % 2}`, t(`team.${seat % 2}`)),
  );
}
