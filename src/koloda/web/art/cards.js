/** Lays out the faces on a 100 by 140 card. */

import { inkOf, RANKS, SUITS } from "../lib/cards.js";
import { cornerIndex, jokerPips, pip } from "./glyphs.js";
import { jokerFigure } from "./jokers.js";
import { flower, leaf, ring, scroll, sparkle } from "./ornament.js";
import {
  around,
  at,
  beads,
  CREAM,
  disc,
  faint,
  flat,
  GOLD,
  GREEN,
  INK,
  line,
  mirrored,
  OCHRE,
  RED,
  shape,
  twoWay,
  use,
  WHITE,
  WINE,
} from "./svg.js";

export const STOCK =
  `<rect x=".4" y=".4" width="99.2" height="139.2" rx="7" fill="var(--art-stock)" ` +
  'stroke="#968a78" stroke-width=".8"/>';

/** The court picture's window, stepped round the two indices. */
const WINDOW =
  "M27 5H91Q95 5 95 9V81Q95 85 91 85H81Q77 85 77 89V131Q77 135 73 135" +
  "H9Q5 135 5 131V59Q5 55 9 55H19Q23 55 23 51V9Q23 5 27 5Z";

/** @type {Record<string, string>} */
const TINTS = { C: "#e4efd2", D: "#fdeec4", H: "#fde3d8", S: "#dfe3f2" };

/**
 * Heights of the pips in the two side columns, then in the middle one.
 * @type {Record<string, [number[], number[]]>}
 */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [28, 70, 112]],
  4: [[30, 110], []],
  5: [[28, 112], [70]],
  6: [[26, 70, 114], []],
  7: [[26, 70, 114], [48]],
  8: [
    [26, 70, 114],
    [48, 92],
  ],
  9: [[19, 52, 88, 121], [70]],
  10: [
    [18, 54, 86, 122],
    [36, 104],
  ],
};

/** @type {(suit: string, sides: number[], middle: number[]) => string} */
function pips(suit, sides, middle) {
  const size = [1.45, 1.08, 1.08, middle.length ? 1 : 1.08, 0.94][sides.length];
  /** @type {(x: number, y: number) => string} */
  const one = (x, y) => pip(suit, x, y, size, y > 70 ? 180 : 0);
  return [...sides.map((y) => one(35.5, y) + one(64.5, y)), ...middle.map((y) => one(50, y))].join(
    "",
  );
}

/** @type {(suit: string) => string} */
function ace(suit) {
  const crest = mirrored(at(scroll(OCHRE, RED), 0, -26, 0.8)) + flat(at(leaf(GREEN), 0, -45, 0.9));
  const inlay =
    around(4, at(leaf(GOLD), 0, -4, 0.55) + at(disc(0, -6.5, 1, CREAM), 0, 0, 1, 45)) +
    at(flower(GOLD, WINE), 0, 0, 0.42);
  return (
    twoWay(at(crest, 50, 70)) +
    at(
      shape(ring(27), CREAM) + line(ring(27), OCHRE, 0.9) + beads(ring(29.5), OCHRE, 1.6, 3.862),
      50,
      70,
    ) +
    pip(suit, 50, suit === "H" ? 72 : suit === "D" ? 70 : 68.5, 2.05) +
    at(inlay, 50, 70)
  );
}

/** @type {(card: string, suit: string) => string} */
const court = (card, suit) =>
  shape(WINDOW, TINTS[suit] ?? CREAM) +
  twoWay(
    faint(
      0.55,
      at(use("grass", OCHRE), 13, 67, 0.7, -12),
      at(use("grass", OCHRE), 89, 67, 0.6, -8),
    ),
  ) +
  twoWay(`<g clip-path="url(#art-half)">${at(use(`figure-${card}`), 51, 37.5, 1.06)}</g>`) +
  use("belt") +
  line(WINDOW, OCHRE, 0.9) +
  pip(suit, 50, 70, 0.42);

const belt = () =>
  shape("M5 67.5H95V72.5H5Z", INK) +
  line("M5.4 67.5H94.6M5.4 72.5H94.6", GOLD, 0.7) +
  twoWay(beads("M9 70H43", GOLD, 1.8, 6), beads("M12 70H43", RED, 2.2, 6)) +
  at(shape(ring(6), WHITE) + line(ring(6), OCHRE, 1.1), 50, 70);

/** @type {(rank: string, suit: string) => string} */
function face(rank, suit) {
  const layout = PIPS[rank];
  const picture = layout
    ? pips(suit, ...layout)
    : rank === "A"
      ? ace(suit)
      : court(rank + suit, suit);
  return `<g class="art-${suit}">${STOCK}${picture}${twoWay(cornerIndex(rank, suit))}</g>`;
}

/** The diamonds of a harlequin's coat, across the upper half of the window. */
const MOTLEY = Array.from({ length: 32 }, (_, at) => {
  const [x, y] = [(at % 8) * 12 + 9, Math.floor(at / 8) * 18 + 5];
  return `M${x} ${y}l6 9-6 9-6-9Z`;
}).join("");

/** @param {string} card */
export function jokerFace(card) {
  const [ground, pattern] = card === "RJ" ? ["#fde9b8", "#fbd2ae"] : ["#cfd8ee", "#b7c2e2"];
  const half = shape(MOTLEY, pattern) + at(jokerFigure(card), 51, 37.5, 1.06);
  const picture =
    shape(WINDOW, ground) +
    twoWay(`<g clip-path="url(#art-half)">${half}</g>`) +
    use("belt") +
    line(WINDOW, OCHRE, 0.9) +
    at(sparkle("currentColor"), 50, 70, 1.15);
  const index = pip("joker", 11.8, 17, 0.98) + jokerPips(card, [11.8, 35.5], [11.8, 47.5], 0.54);
  return `<g class="${inkOf(card)}">${STOCK}${picture}${twoWay(index)}</g>`;
}

/** Keeps each court figure inside the upper half of its window. */
export const COURT_CLIP = '<clipPath id="art-half"><path d="M23 5H95V70H5V55H23Z"/></clipPath>';

export const cardParts = () => ({
  belt: belt(),
  ...Object.fromEntries(
    SUITS.flatMap((suit) => RANKS.map((rank) => [rank + suit, face(rank, suit)])),
  ),
});
