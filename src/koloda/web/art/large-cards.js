/** The deck for large print: a rank and a suit, as big as the card allows. */

import { CYRILLIC, rankOf, suitOf } from "../lib/cards.js";
import { STOCK } from "./cards.js";
import { letter, pip } from "./glyphs.js";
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

/** art.css shows the second drawing where no other card lies on this one. */
export function largeFace(/** @type {string} */ card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const corner =
    letters(rank, 23, 9, 1.9) +
    pip(suit, 23, 72, 1.7) +
    line("M52 12H88V80M12 100V128H48", "currentColor", 0.8) +
    pip(suit, 72, 110, 2);
  const whole = letters(rank, 50, 15, 2.9) + pip(suit, 50, 109, 2.5);
  return `<g class="art-${suit}">${STOCK}<g class="art-corner">${corner}</g><g class="art-whole">${whole}</g></g>`;
}
