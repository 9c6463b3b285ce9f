/** For a game with no layout of its own: the cards on the table in rows, and the discard beside them. */

/** @import { Layout } from "../types.js" */
import { centre, face, grid, inset, LAYER, pile, TALL } from "../board/geometry.js";
import { byRank, isCard, spoken } from "../lib/cards.js";

/** @type {(part: unknown) => string[]} Every card that the middle names, whatever its shape. */
function cardsIn(part) {
  if (typeof part === "string") return isCard(part) ? [part] : [];
  return [...new Set(Object.values(part ?? {}).flatMap(cardsIn))];
}

/** @type {Layout} */
export default {
  order: () => byRank,

  beforeDeal: () => ({}),

  /** Nothing else would say what happened. */
  steps: (event) => [{ ...event, told: event.kind !== "deal" }],

  follow(scene, { cards, source, target }) {
    const staying = cardsIn(scene.table).filter(
      (card) => source !== "table" || !cards.includes(card),
    );
    scene.table = { cards: target === "table" ? [...staying, ...cards] : staying };
  },

  arrange({ table, hand, discard }, { middle, card: widest }) {
    const w = Math.min(widest * 0.7, middle.w / 6, middle.h / TALL);
    const heap = { ...centre(middle, w), x: middle.x + middle.w - w * 0.7 };
    const cards = cardsIn(table).filter((card) => !hand.includes(card) && !discard.includes(card));
    const cell = { wide: 1.12, tall: TALL + 0.12, most: widest };
    const spots = grid(inset(middle, 0, w * 1.4, 0, w * 1.4), cards.length, cell);
    return {
      sprites: [
        ...cards.map((card, at) => face("table", card, spots[at], LAYER.table + at)),
        ...pile("discard", discard.length, heap),
      ],
      marks: [],
      spots: { discard: heap },
    };
  },

  faceUp: ({ table }) => cardsIn(table),

  describe: ({ table }) => cardsIn(table).map(spoken),
};
