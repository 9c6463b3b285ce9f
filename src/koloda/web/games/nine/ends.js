/** Nine in large print: each row is closed up to its nine and its two ends, which are all that count. */

/** @import { Arrangement, Mark, Middle, Offer, Regions, Spot } from "../../types.js" */
import { boxOf, centre, face, grid, LAYER, TALL } from "../../board/geometry.js";
import { index, rankOf, SUIT_ORDER, suitOf } from "../../lib/cards.js";

// From one of a row's three places to the next, in card widths.
const STEP = 1.03;

/** @type {(table: Middle, regions: Regions, offer: Offer) => Arrangement & {spotOf: (card: string) => Spot}} */
export function endsOnly(table, { middle, card: most }, offer) {
  /** @type {{ranks: string[], laid: string[]}} */
  const { ranks, laid } = table;
  const opening = ranks.indexOf("9");
  const rows = grid(middle, SUIT_ORDER.length, { wide: 3.36, tall: TALL + 0.15, most });
  const fromNine = (/** @type {string} */ card) => ranks.indexOf(rankOf(card)) - opening;
  /** @type {(card: string) => Spot} */
  const spotOf = (card) => {
    const row = rows[SUIT_ORDER.indexOf(suitOf(card))];
    return { ...row, x: row.x + Math.sign(fromNine(card)) * row.w * STEP };
  };
  /** @type {(card: string) => Mark} */
  const vacancy = (card) => ({
    box: boxOf(spotOf(card)),
    look: offer.plays.some((play) => play.card === card) ? "slot end lit" : "slot end",
    text: index(rankOf(card)),
    suit: fromNine(card) ? undefined : suitOf(card),
  });
  const first = SUIT_ORDER.flatMap((suit) =>
    ranks.slice(opening - 1, opening + 2).map((rank) => rank + suit),
  );
  return {
    spotOf,
    spots: { table: centre(middle, rows[0].w) },
    sprites: laid.map((card) => ({
      ...face("table", card, spotOf(card), LAYER.table + Math.abs(fromNine(card))),
      look: card === laid.at(-1) ? "whole latest" : "whole",
    })),
    marks: first.filter((card) => !laid.includes(card)).map(vacancy),
  };
}
