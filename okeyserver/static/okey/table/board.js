// The one drawing of the table, for play and for replays.

import { button, h } from "../lib/dom.js";
import { openDialog } from "../lib/notices.js";
import { t } from "../lib/words.js";
import { drawPlate, initialOf } from "./plate.js";
import { isYuzbir, nameOf, placeOf, SEATS } from "./seats.js";
import { colourOf, drawSet, drawTile, tileName } from "./tile.js";

/**
 * What a page adds to something on the felt. With an `onclick`, it can be pressed.
 * @typedef {object} Spot
 * @property {string} [label]
 * @property {Record<string, unknown>} [class]
 * @property {() => unknown} [onclick]
 * @property {false | ((press: PointerEvent) => void)} [onpointerdown]
 *
 * A rack that lies face up. `marks` gives a class to one copy of each of its tiles.
 * @typedef {{sets: Tile[][], rest: Tile[], marks: Record<string, Tile[]>}} OpenHand
 *
 * Who sits at the `bottom`, and what only one of the pages has.
 * @typedef {object} Parts
 * @property {number} bottom
 * @property {(OpenHand | undefined)[]} [hands]
 * @property {(seat: number) => Content} [note]
 * @property {Content} [clock]
 * @property {number[]} [lit] the ids of the melds that a fine or a question is about
 * @property {Spot} [pile]
 * @property {Spot} [finish] the place for a finishing tile, while there is one
 * @property {(seat: number) => Spot | undefined} [stack]
 * @property {(meld: Api["Meld"]) => Spot} [meld]
 */

/** @param {Dealt} view @param {Parts} parts */
export function drawBoard(view, parts) {
  const { bottom } = parts;
  return h(
    ".felt.fitted",
    { "data-seq": view.seq, class: { paused: view.paused } },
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
    isYuzbir(view) && drawMelds(view, parts),
  );
}

/** A rack from behind, or face up. @param {Dealt} view @param {number} seat @param {OpenHand} [open] */
export function drawHand(view, seat, open) {
  if (open) return drawOpenHand(view, open);
  const { tiles = 0 } = view.seats[seat];
  const label = t("seat.tiles", { tiles });
  const backs = Array.from({ length: tiles }, () => h("i"));
  return h(".hand.closed", { role: "img", "aria-label": label, title: label }, backs);
}

/** @param {Dealt} view @param {OpenHand} open */
function drawOpenHand(view, { sets, rest, marks }) {
  const hand = h(
    ".hand.open",
    sets.map((tiles) => drawSet(tiles, view)),
    rest.map((tile) => drawTile(tile, view)),
  );
  for (const [mark, tiles] of Object.entries(marks)) {
    for (const tile of tiles)
      [...hand.querySelectorAll(`[data-tile=${tile}]:not(.${mark})`)].at(-1)?.classList.add(mark);
  }
  return hand;
}

/** @param {string} selector @param {Spot | undefined} given @param {Content[]} content */
function spot(selector, { label, ...given } = {}, ...content) {
  const pressable = given.onclick && { role: "button", tabindex: 0, "aria-label": label, onkeydown: pressByKey };
  return h(selector, { ...given, ...pressable }, content);
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function pressByKey(event) {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  if (!event.repeat) event.currentTarget.click();
}

/** @param {Dealt} view @param {number} seat @param {Parts} parts */
function drawStack(view, seat, parts) {
  const { discards = [], taken = [] } = view.seats[seat];
  const title = t("stack.of", { name: nameOf(view, seat) });
  const spread = () =>
    openDialog(title, drawSet(discards, view), taken.length > 0 && [h("h3", t("stack.taken")), drawSet(taken, view)]);
  const top = discards.slice(-3).map((tile) => drawTile(tile, view));
  return h(
    `.corner.${placeOf(seat, parts.bottom)}`,
    { "data-stack": seat },
    spot(".stack", parts.stack?.(seat), top),
    button(".count", discards.length, spread, {
      "aria-label": `${title} (${discards.length})`,
      title,
      disabled: !discards.length && !taken.length,
    }),
  );
}

/** @param {Dealt} view @param {Parts} parts */
function drawMiddle(view, { pile, finish }) {
  const { pile: left, indicator, okey } = view.round;
  /** @param {string} name @param {Content} thing @param {Content} [note] */
  const heap = (name, thing, note) => h(".heap", thing, h("small", t(name), note));
  const doubled = view.rules.red_black_double && ["R", "K"].includes(colourOf(indicator));
  return h(
    ".middle",
    heap("pile", spot(".pile", pile, left > 0 && drawTile(null), h("b.left", left))),
    heap(
      "indicator",
      h(".indicator", drawTile(indicator)),
      doubled && h("b.doubled", { title: t("indicator.doubled") }, " ×2"),
    ),
    heap("okey", h(".okey", { title: t("okey_is", { tile: tileName(okey) }) }, drawTile(okey, view))),
    Boolean(view.rules.pot_growth) && heap("pot", h(".pot", view.pot)),
    finish && spot(".finish", finish, h("small", t("finish.here"))),
  );
}

/** Each seat's melds, in the order of play from the right. @param {Dealt} view @param {Parts} parts */
function drawMelds(view, parts) {
  const { melds = [], opening_needed: needed } = view.round;
  /** @param {Api["Meld"]} meld */
  const drawMeld = (meld) => {
    const names = { "data-meld": meld.id, "data-initial": initialOf(view, meld.seat) };
    return spot(
      parts.lit?.includes(meld.id) ? ".meld.lit" : ".meld",
      { ...names, ...parts.meld?.(meld) },
      drawSet(meld.tiles, view),
    );
  };
  /** @param {number} seat */
  const drawLaid = (seat) => {
    const { opened } = view.seats[seat];
    return h(
      ".laid",
      { "data-laid": seat, class: { unopened: !opened } },
      h("bdi.owner", nameOf(view, seat)),
      h(".row", opened ? melds.filter((meld) => meld.seat === seat).map(drawMeld) : h("small", t("opened.not"))),
    );
  };
  return h(
    ".melds",
    SEATS.map((step) => drawLaid((parts.bottom + 1 + step) % 4)),
    view.seats.some((seat) => !seat.opened) && h("small.needs", t("opened.needs", needed)),
  );
}
