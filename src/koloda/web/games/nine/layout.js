/** Nine: a row for each suit, growing both ways from its nine. */

/** @import { Box, Layout, Mark, Offer, Regions, Spot, Tappable } from "../../types.js" */
import { boxOf, centre, face, LAYER, TALL } from "../../board/geometry.js";
import { bySuit, index, rankOf, SUIT_ORDER, spoken, suitOf } from "../../lib/cards.js";
import { t } from "../../lib/i18n.js";
import { largePrint } from "../../lib/settings.js";
import { endsOnly } from "./ends.js";

/**
 * Four rows under one another, or two by two on a low screen.
 * @type {(regions: Regions, ranks: number) => {step: number, w: number, rows: Box[]}}
 */
function tracks({ middle, card, em }, ranks) {
  const gap = em * 0.35;
  const [stacked, paired] = [1, 2].map((columns) => {
    const lines = 4 / columns;
    const width = (middle.w - gap * 2 * (columns - 1)) / columns;
    const height = (middle.h - gap * (lines - 1)) / lines;
    const w = Math.min(card, height / TALL, width / (1 + (ranks - 1) * 0.36));
    return { columns, lines, w, step: Math.min(w * 1.06, (width - w) / (ranks - 1)) };
  });
  const { columns, lines, w, step } = paired.w > stacked.w * 1.45 ? paired : stacked;
  const size = { w: w + step * (ranks - 1), h: w * TALL };
  const { x, y } = centre(middle, w);
  const rows = SUIT_ORDER.map((_, row) => ({
    ...size,
    x: x + ((row % columns) - (columns - 1) / 2) * (size.w + gap * 2) - size.w / 2,
    y: y + (Math.floor(row / columns) - (lines - 1) / 2) * (size.h + gap) - size.h / 2,
  }));
  return { step, w, rows };
}

const FINGER = 44;

/** @type {(offer: Offer, boxFor: (card: string) => Box) => Tappable[]} */
export const litPlaces = ({ plays }, boxFor) =>
  plays.map(({ card, move }) => ({
    key: `place ${card}`,
    box: boxFor(card),
    label: t("web.nine.lay", { card: spoken(card) }),
    move,
  }));

/** @type {Layout} */
export default {
  order: () => bySuit,

  beforeDeal: (view) => ({ ...view.table, laid: [] }),

  follow({ table }, step) {
    if (step.target === "table") table.laid.push(...step.cards);
  },

  arrange({ table }, regions, offer) {
    if (largePrint()) {
      const { spotOf, ...ends } = endsOnly(table, regions, offer);
      return { ...ends, tappables: litPlaces(offer, (card) => boxOf(spotOf(card))) };
    }
    /** @type {{ranks: string[], laid: string[]}} */
    const { ranks, laid } = table;
    const { step, w, rows } = tracks(regions, ranks.length);
    const opening = ranks.indexOf("9");
    /** @type {(card: string) => Spot} */
    const spotOf = (card) => {
      const row = rows[SUIT_ORDER.indexOf(suitOf(card))];
      return { x: row.x + w / 2 + step * ranks.indexOf(rankOf(card)), y: row.y + row.h / 2, w };
    };
    /** The part of a card's place that the card nearer the nine leaves, widened away from it. */
    const uncovered = (/** @type {string} */ card, least = 0) => {
      const box = boxOf(spotOf(card));
      const side = ranks.indexOf(rankOf(card)) - opening;
      const strip = side ? Math.min(step, w) : w;
      const wide = Math.max(strip, least);
      const x = side > 0 ? w - strip : side < 0 ? strip - wide : (w - wide) / 2;
      return { ...box, x: box.x + x, w: wide };
    };
    /** @type {(suit: string, column: number) => Mark[]} */
    const vacancy = (suit, column) => {
      const card = ranks[column] + suit;
      const box = uncovered(card);
      const lit = offer.plays.some((play) => play.card === card) ? " lit" : "";
      if (laid.includes(card)) return [];
      if (column === opening) return [{ box, look: `slot${lit}`, text: "9", suit }];
      return [{ box, look: `vacant${lit}`, text: index(ranks[column]) }];
    };
    return {
      spots: { table: centre(regions.middle, w) },
      sprites: laid.map((card) => ({
        ...face("table", card, spotOf(card), LAYER.table + ranks.indexOf(rankOf(card))),
        look: card === laid.at(-1) ? "latest" : "",
      })),
      marks: [
        ...rows.map((box) => ({ box, look: "track" })),
        ...SUIT_ORDER.flatMap((suit) => ranks.flatMap((_, column) => vacancy(suit, column))),
      ],
      tappables: litPlaces(offer, (card) => uncovered(card, FINGER)),
    };
  },

  faceUp: ({ table }) => table.laid,

  describe: ({ table }) =>
    SUIT_ORDER.map((suit) => {
      const row = table.laid.filter((/** @type {string} */ card) => suitOf(card) === suit);
      row.sort(bySuit);
      if (!row.length) return t("web.nine.closed", { suit: t(`web.suit.${suit}`) });
      return [...new Set([row[0], row.at(-1)])].map(spoken).join(" … ");
    }),
};
