// Measures the table from its elements' boxes. The tests evaluate this file, and call `layoutFaults()`.

// No two of these may overlap.
const THINGS = `.plate, .stack, .count, .heap, .meld, .needs, .hand, .rack, .prompt p, .prompt button, .actions button,
  .caption p, .timeline input, .controls button, .controls select, #top button, #top .about, #top .brand, .chat`;
const NUMBERS = ":not(.stack) > .tile b, .stack > .tile:last-child b, .score, .count, .pile b, .pot, .clock b";
const WORDS = ".prompt, .caption, .melds, .actions button, .result > .row > *, #top .about";
const SMALLEST_TILE = 12;
const SLACK = 0.6;

/** @param {string} selector */
const shown = (selector) =>
  [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility({ visibilityProperty: true }));
/** @param {Element} element */
const boxOf = (element) => element.getBoundingClientRect();
/** @param {Element} element */
const named = (element) => `<${element.localName} ${element.className}> ${element.textContent?.slice(0, 20)}`;

/** How far two boxes reach into each other. @param {DOMRect} a @param {DOMRect} b */
function overlap(a, b) {
  return Math.min(
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  );
}

/** @param {DOMRect} a @param {DOMRect} b */
const within = (a, b) => Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) < SLACK;

/** Whether anything lies over the left, the middle or the right of a number. @param {Element} number */
function isCovered(number) {
  const text = new Range();
  text.selectNodeContents(number);
  const { left, width, top, height } = text.getBoundingClientRect();
  const own = number.closest(".tile, .plate, .pile") ?? number;
  // The place for a finishing tile is only a frame.
  const uppermost = (/** @type {number} */ x) =>
    document.elementsFromPoint(x, top + height / 2).find((element) => !element.matches(".finish"));
  return [0.1, 0.5, 0.9].some((part) => !own.contains(uppermost(left + width * part) ?? null));
}

function layoutFaults() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const screen = new DOMRect(0, 0, window.visualViewport?.width, window.visualViewport?.height);
  const covered = shown(".cover").length > 0;
  const things = shown(covered ? ".result header, .sheet, .result .row > *, .controls button, .chat" : THINGS);
  /** @param {string} fault @param {Element[]} elements @param {(element: Element) => unknown} has */
  const list = (fault, elements, has) => elements.filter(has).map((element) => `${named(element)} ${fault}`);
  return [
    ...(within(new DOMRect(0, 0, scrollWidth, scrollHeight), screen) ? [] : ["the page scrolls"]),
    ...list("is off the screen", [...things, ...shown(".felt")], (thing) => !within(boxOf(thing), screen)),
    ...list("spills out", things, (thing) => {
      const holder = thing.closest(".melds, .felt, .result");
      return holder && !within(boxOf(thing), boxOf(holder));
    }),
    ...things.flatMap((one, place) =>
      list(`overlaps ${named(one)}`, things.slice(place + 1), (other) => overlap(boxOf(one), boxOf(other)) > SLACK),
    ),
    ...list("lies on the felt", shown(".chat"), (chat) =>
      shown(".felt").some((felt) => overlap(boxOf(chat), boxOf(felt)) > SLACK),
    ),
    ...list(
      "has no room",
      shown(".chat :is(.log, input, .phrases)"),
      (part) => boxOf(part).height < 24 || boxOf(part).width < 80,
    ),
    ...list("is covered", covered ? [] : shown(`.table :is(${NUMBERS})`), isCovered),
    ...list(
      "is cut short",
      shown(WORDS),
      (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth,
    ),
    ...list(
      "is too small",
      shown(covered ? ".result .tile" : ".tile"),
      (tile) => boxOf(tile).width < SMALLEST_TILE,
    ).slice(0, 1),
  ];
}

Object.assign(window, { layoutFaults });
