/** Suit signs and rank letters, as paths so that no font can change them. */

import { CYRILLIC, JOKER_SUITS, SUITS } from "../lib/cards.js";
import { at, disc, flat, line, mirrored, shape, symmetric, use } from "./svg.js";

const SUIT_INK = "currentColor";

/**
 * Each fills a 20 by 20 box round the origin.
 * @type {Record<string, string>}
 */
const SUIT_HALVES = {
  C:
    "M0 -10C4 -10 5.8 -5.6 2.8 -2.2C6.4 -4 10 -1.8 10 2C10 7 3.6 8.2 .9 3.6" +
    "Q1.1 7.8 3.6 10L0 10",
  D: "M0 -10.5Q3.6 -4.6 8.6 0Q3.6 4.6 0 10.5",
  H: "M0 -4.8C1.4 -11 9.6 -10.6 9.6 -3.8C9.6 1.4 3.4 4.6 0 10",
  S: "M0 -10.4C3 -5.6 9 -2.6 9 2.2C9 7 3 7.8 .9 4Q1.1 7.8 3.6 10L0 10",
};

/**
 * Centre lines in a 12 by 20 box.
 * @type {Record<string, string>}
 */
const LETTERS = {
  2: "M.3 5C.3-1.6 11.7-1.6 11.7 5.2C11.7 10 2 14 .3 20H12",
  3: "M1 0H11L5 7.8C14.5 7.8 14 20 5.5 20Q1.5 20 0 17",
  4: "M9.5 20V0L-.5 14.5H13",
  5: "M11 0H2L1 9C6 5.5 12 8 12 13.5C12 21 2.5 21.8 .2 17.3",
  6: "M9.5 0Q0 1.5 0 13.5C0 22.3 12 22.3 12 14C12 6 1.5 6 0 13.5",
  7: "M0 0H12Q5.5 9 4.5 20",
  8: "M6 9C-1 8-1 0 6 0S13 8 6 9C-2 10-2 20 6 20S14 10 6 9",
  9: "M2.5 20Q12 18.5 12 6.5C12-2.3 0-2.3 0 6C0 14 10.5 14 12 6.5",
  10: "M-1.8 1.6L0 0V20M5.6 4.5A3.8 4.5 0 0 1 13.2 4.5V15.5A3.8 4.5 0 0 1 5.6 15.5Z",
  J: "M5 0H11V14C11 22 .5 22 .5 14.5",
  Q: "M6 0C1 0-.2 4-.2 9.5S1 19 6 19S12.2 15 12.2 9.5S11 0 6 0M6.5 14L12.5 21.5",
  K: "M.5 0V20M11.5 0L1 11M5 8L12.3 20",
  A: "M-.5 20L6 0L12.5 20M2 14.5H10",
  В: "M.5 9.3H5.5C12.8 9.3 12.8 0 5.5 0H.5V20H6C14 20 14 9.3 6 9.3",
  Д: "M-1 21V17H13V21M.8 17Q3.3 12 3.5 0H10.8V17",
  К: "M.5 0V20M11.5 0L4.5 9.7H1M4.5 9.7L12.3 20",
  Т: "M-.5 0H12.5M6 0V20",
};

/** A joker has this in place of a rank. */
const jokersCap = () =>
  mirrored(
    shape("M-.2 5C0-6.5 10-7.5 8.6 2.4C7.4-2 4.2-.4 5 6.2Z", "inherit"),
    disc(8.3, 3.8, 1.7, "inherit"),
  ) +
  shape("M-2.2 0C-4.4-7-1-11.4 4.6-9.6C1.4-8 1-4 2.2 0L0 4Z", "inherit") +
  disc(5.8, -8.8, 1.7, "inherit") +
  symmetric("M0 6.2Q3 6.2 5.4 7.5L5.4 10.2Q3 9 0 9", "inherit");

/** The signs take the fill of whatever uses them. */
export const suitParts = () => ({
  ...Object.fromEntries(SUITS.map((suit) => [suit, symmetric(SUIT_HALVES[suit] ?? "", "inherit")])),
  joker: jokersCap(),
});

/** @type {(suit: string, x: number, y: number, scale?: number, turn?: number) => string} */
export const pip = (suit, x, y, scale = 1, turn = 0) =>
  at(flat(use(suit, SUIT_INK)), x, y, scale, turn);

/**
 * The two suits of a joker's colour, each in its own ink.
 * @type {(card: string, first: number[], second: number[], scale: number) => string}
 */
export const jokerPips = (card, first, second, scale) =>
  JOKER_SUITS[card]
    .map((suit, at) => {
      const [x, y] = at ? second : first;
      return `<g class="art-${suit}">${pip(suit, x, y, scale)}</g>`;
    })
    .join("");

/** @type {(name: string, colour?: string) => string} */
export const letter = (name, colour = SUIT_INK) =>
  line(LETTERS[name] ?? "", colour, name === "10" || name === "Д" ? 3.5 : 4);

/**
 * The corner index, kept within the left 20 units: all that shows in a tight fan.
 * Both alphabets are drawn and art.css shows one.
 * @type {(rank: string, suit: string) => string}
 */
export function cornerIndex(rank, suit) {
  const cyrillic = CYRILLIC[rank];
  const letters = cyrillic
    ? `<g class="art-latin">${letter(rank)}</g><g class="art-cyrillic">${letter(cyrillic)}</g>`
    : letter(rank);
  return `<g transform="translate(5.7 8)scale(.92 1)">${letters}</g>${pip(suit, 11.3, 42, 0.87)}`;
}
