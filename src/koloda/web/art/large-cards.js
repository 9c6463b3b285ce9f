/** The deck for large print: a rank and a suit, as big as the card allows. */

import { CYRILLIC, inkOf, isJoker, rankOf, suitOf } from "../lib/cards.js";
import { STOCK } from "./cards.js";
import { jokerPips, letter, pip } from "./glyphs.js";
import { at, line } from "./svg.js";

/** The part of a card that its index takes, in card widths. */
export const LARGE_INDEX = { w: 0.44, h: 0.9 };

/** @type {(rank: string, x: number, y: number, scale: number) => string} Centred on x. */
function letters(rank, x, y, scale) {
  const both = CYRILLIC[rank]
    ? `<g class="art-latin">${letter(rank)}</g><g class="art-cyrillic">${letter(CYRILLIC[rank])}</g>`
    : letter(rank);
  return at(both, x - 5.9 * scale, y, scale);
}

/** @type {(rank: string, suit: string) => string[]} */
const suited = (rank, suit) => [
  letters(rank, 23, 9, 1.9) + pip(suit, 23, 72, 1.7) + pip(suit, 72, 110, 2),
  letters(rank, 50, 15, 2.9) + pip(suit, 50, 109, 2.5),
];

/** @type {(card: string) => string[]} */
const joker = (card) => [
  pip("joker", 23.5, 29, 1.9) +
    jokerPips(card, [14, 70], [33, 70], 0.95) +
    pip("joker", 72, 110, 2),
  pip("joker", 50, 48, 3.8) + jokerPips(card, [29, 111], [71, 111], 1.9),
];

/** art.css shows the second drawing where no other card lies on this one. */
export function largeFace(/** @type {string} */ card) {
  const [index, whole] = isJoker(card) ? joker(card) : suited(rankOf(card), suitOf(card));
  const corner = index + line("M52 12H88V80M12 100V128H48", "currentColor", 0.8);
  return `<g class="${inkOf(card)}">${STOCK}<g class="art-corner">${corner}</g><g class="art-whole">${whole}</g></g>`;
}
