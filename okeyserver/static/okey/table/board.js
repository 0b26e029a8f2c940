// @ts-nocheck
// The one drawing of the table, for play and for replays.

import { button, h } from "../lib/dom.js";
import { openDialog } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { isYuzbir, nameOf, placeOf, SEATS } from "./seats.js";
import { drawSet, drawTile, tileName } from "./tile.js";

/**
 * `view` is a game's view. `parts` says who sits at the `bottom`, and adds what only one page has:
 * `hands` (by seat, as `drawHand` takes them), `note(seat)`, `clock`, `cover` (laid over the felt),
 * and `pile`, `stack(seat)` and `meld(meld)`, each giving `{onclick, onpointerdown, class, label}`.
 */
export function drawBoard(view, parts) {
  const { bottom, cover } = parts;
  return h(
    ".felt",
    { class: { yuzbir: isYuzbir(view) }, "data-seq": view.seq },
    SEATS.map((seat) =>
      h(
        `.seat.${placeOf(seat, bottom)}`,
        { "data-seat": seat },
        drawPlate(view, seat, parts),
        seat !== bottom && drawHand(view, seat, parts.hands?.[seat]),
      ),
    ),
    SEATS.map((seat) => drawStack(view, seat, parts)),
    drawMiddle(view, parts),
    isYuzbir(view) &&
      h(
        ".melds",
        SEATS.map((step) => drawMelds(view, (bottom + 1 + step) % 4, parts)),
      ),
    cover && h(".cover", cover),
  );
}

function drawPlate(view, number, { note, clock }) {
  const seat = view.seats[number];
  const name = nameOf(view, number);
  const moving = view.round.turn === number;
  const tags = [
    view.rules.teams && h(`span.tag.team-${number % 2}`, t(`team.${number % 2}`)),
    seat.bot && h("span.tag", t(`bot.${seat.bot}`)),
    seat.away && h("span.tag.warning", t("seat.away")),
    view.round.dealer === number && h("span.tag", t("seat.dealer")),
    view.round.shown === number && h("span.tag.gold", t("seat.shown")),
    seat.fines > 0 && h("span.tag.warning", t("seat.fines", seat)),
    note?.(number),
  ];
  return h(
    ".plate",
    { class: { moving }, "aria-current": moving },
    h(
      `span.avatar.avatar-${number}`,
      { "aria-hidden": true },
      [...name][0].toLocaleUpperCase(document.documentElement.lang),
    ),
    h("bdi.name", { title: name }, name),
    h("span.score", { title: t("score") }, seat.score),
    h(".tags", tags),
    moving && clock,
  );
}

/** A rack from behind, or face up if `open` gives its `sets`, its `rest`, and `marks` as `{class: tile}`. */
export function drawHand(view, seat, open) {
  if (open) return drawOpenHand(view, open);
  const { tiles } = view.seats[seat];
  const label = t("seat.tiles", { tiles });
  return h(
    ".hand.closed",
    { role: "img", "aria-label": label, title: label },
    Array.from({ length: tiles }, () => h("i")),
  );
}

function drawOpenHand(view, { sets, rest, marks }) {
  const loose =
    rest.length > 0 &&
    h(
      "span.set.loose",
      rest.map((tile) => drawTile(tile, view)),
    );
  const hand = h(
    ".hand.open",
    sets.map((tiles) => drawSet(tiles, view)),
    loose,
  );
  for (const [mark, tile] of Object.entries(marks)) {
    [...hand.querySelectorAll(".tile")].findLast(({ dataset }) => dataset.tile === tile)?.classList.add(mark);
  }
  return hand;
}

/** Something on the felt that can be pressed when the page gives it an `onclick`. */
function spot(selector, { label, ...given } = {}, ...content) {
  const pressable = given.onclick && { role: "button", tabindex: 0, "aria-label": label, onkeydown: pressByKey };
  return h(selector, { ...given, ...pressable }, content);
}

function pressByKey(event) {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  event.currentTarget.click();
}

function drawStack(view, seat, parts) {
  const { discards, taken } = view.seats[seat];
  const title = t("stack.of", { name: nameOf(view, seat) });
  const spread = () =>
    openDialog(title, drawSet(discards, view), taken.length > 0 && [h("h3", t("stack.taken")), drawSet(taken, view)]);
  return h(
    `.corner.${placeOf(seat, parts.bottom)}`,
    { "data-stack": seat },
    spot(
      ".stack",
      parts.stack?.(seat),
      discards.slice(-3).map((tile) => drawTile(tile, view)),
    ),
    discards.length > 0 && button(".count", discards.length, spread, { "aria-label": title, title }),
  );
}

function drawMiddle(view, parts) {
  const { pile, pile_tiles: order, indicator, okey } = view.round;
  const spread = () => openDialog(t("pile.order"), drawSet(order, view));
  const count = order?.length
    ? button(".count", pile, spread, { "aria-label": t("pile.order"), title: t("pile.order") })
    : h("span.count", pile);
  return h(
    ".middle",
    h(".heap", spot(".pile", parts.pile, pile > 0 && drawTile(null)), count, h("small", t("pile"))),
    h(
      ".heap",
      { title: t("okey_is", { tile: tileName(okey) }) },
      h(".indicator", drawTile(indicator)),
      h("small", t("indicator")),
    ),
    view.rules.pot_growth > 0 && h(".heap", h(".pot", view.pot), h("small", t("pot"))),
  );
}

function drawMelds(view, seat, parts) {
  const { opened, tiles } = view.seats[seat];
  const melds = view.round.melds.filter((meld) => meld.seat === seat);
  return h(
    ".laid",
    { "data-laid": seat },
    h("small", h("bdi", nameOf(view, seat)), h("span", t(`opened.${opened ?? "not"}`, { tiles }))),
    h(
      ".row",
      melds.map((meld) => spot(".meld", { "data-meld": meld.id, ...parts.meld?.(meld) }, drawSet(meld.tiles, view))),
    ),
  );
}
