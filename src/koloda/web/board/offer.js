/** Sorts the moves that the server offers into cards to play and buttons to press. */

/** @import { Deal, Layout, Offer, Play } from "../types.js" */
import { isCard } from "../lib/cards.js";

/** @type {Offer} */
export const NO_OFFER = { plays: [], words: [] };

/** @type {(move: string) => string} */
const lastWord = (move) => move.slice(move.lastIndexOf(" ") + 1);

/** @type {(deal: Deal, layout: Layout) => Offer} */
export function offerOf({ view, picks, waiting, passing, outcome }, layout) {
  if (!view || outcome) return NO_OFFER;
  const waits = (/** @type {string} */ move) => waiting.some((held) => held.move === move);
  const aims = layout.aims?.(view) ?? [];
  /** @type {Play[]} */
  const picked = Object.keys(picks)
    .filter((move) => !aims.some((aim) => aim.move === move))
    .map((move) => ({
      card: lastWord(move),
      move,
      to: isCard(move) ? undefined : move.split(" ")[0],
    }));
  const open = aims.filter((aim) => !waiting.some((held) => held.on === aim.to));
  return {
    plays: [...open, ...picked].filter((play) => !waits(play.card)),
    words: [...new Set([...view.legal_moves, ...view.early_moves])].filter(
      (move) => !isCard(lastWord(move)) && !waits(move) && !(passing && move === "pass"),
    ),
  };
}
