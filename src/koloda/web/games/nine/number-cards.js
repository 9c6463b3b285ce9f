/** The children's deck. Every card is a number, with that many pips: the courts are 11 to 14. */

import { STOCK } from "../../art/cards.js";
import { letter, pip } from "../../art/glyphs.js";
import { at, CREAM, line, OCHRE, shape, use } from "../../art/svg.js";
import { numberOf, rankOf, suitOf } from "../../lib/cards.js";
import { h, range } from "../../lib/dom.js";

const ONE = "M0 3.5L4.5 0V20";
const IN_A_ROW = 5;
const WINDOW = "M58 7H89Q94 7 94 12V69Q94 74 89 74H58Q53 74 53 69V12Q53 7 58 7Z";

/** In a box 20 high, centred on x = 0. */
function numeral(/** @type {number} */ number) {
  if (number < 10) return at(letter(String(number)), -6, 0);
  const one = line(ONE, "currentColor", 4);
  const zero = line("M0 5A5 5 0 0 1 10 5V15A5 5 0 0 1 0 15Z", "currentColor", 4);
  const last = [zero, at(one, 2, 0)][number - 10] ?? letter(String(number - 10));
  return `<g transform="scale(.86 1)">${at(one, -11.5, 0)}${at(last, 0, 0)}</g>`;
}

/** Rows of five, as on the fingers. */
const pips = (/** @type {string} */ suit, /** @type {number} */ count) =>
  range(count)
    .map((n) => pip(suit, 15 + (n % IN_A_ROW) * 17.5, 89 + Math.floor(n / IN_A_ROW) * 18.5, 0.76))
    .join("");

/** A court keeps its portrait, so that it is recognised in a real deck later. */
function portrait(/** @type {string} */ card) {
  if (!/^[JQK]/.test(card)) return "";
  const figure = `<svg x="53" y="7" width="41" height="67" viewBox="-21 -42 42 68.6">${use(`figure-${card}`)}</svg>`;
  return shape(WINDOW, CREAM) + figure + line(WINDOW, OCHRE, 0.9);
}

/** @type {(card: string, look: string, markup: string) => Element} */
function drawn(card, look, markup) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" class="art art-${suitOf(card)} ${look}">${STOCK}${markup}</svg>`;
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/** The styles show the first in the hand, and the second, which reads when small, in a row. */
export function numberFace(/** @type {string} */ card) {
  const [number, suit] = [numberOf(rankOf(card)), suitOf(card)];
  const index = at(numeral(number), 26, 11, 1.8) + pip(suit, 26, 64, 1.05);
  return h(
    "div",
    { class: "number-card", "data-number": number },
    drawn(card, "in-hand", index + portrait(card) + pips(suit, number)),
    drawn(card, "in-row", at(numeral(number), 50, 17, 3.1) + pip(suit, 50, 112, 1.9)),
  );
}
