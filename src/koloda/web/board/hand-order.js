/** Sorts a hand as the player likes it, or else as the game does. */

/** @import { Layout, Scene } from "../types.js" */
import { byRank, bySuit, isJoker, suitOf } from "../lib/cards.js";
import { settings } from "../lib/settings.js";

/** @type {Record<string, typeof byRank>} */
const ORDERS = { rank: byRank, suit: bySuit };
/** @type {Record<string, number>} */
const TRUMP_SIDES = { left: -1, mixed: 0, right: 1 };

/** @type {(cards: string[], usual: typeof byRank, trump?: string) => string[]} */
export function sorted(cards, usual, trump) {
  const order = ORDERS[settings.order] ?? usual;
  const side = (/** @type {string} */ card) =>
    suitOf(card) === trump || (trump && isJoker(card)) ? TRUMP_SIDES[settings.trumps] : 0;
  return [...cards].sort((a, b) => side(a) - side(b) || order(a, b));
}

/** @type {(cards: string[], layout: Layout, scene: Scene) => string[]} A pile is left as it lies. */
export const asHeld = (cards, layout, scene) =>
  layout.order ? sorted(cards, layout.order(scene), layout.trump?.(scene)) : cards;
