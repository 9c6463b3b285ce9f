/** Points out moves: their cards in the hand, or their button. */

/** @import { Board } from "../board/board.js" */
/** @import { Sprite } from "../types.js" */
import { cardIn } from "../lib/cards.js";
import { classes } from "../lib/dom.js";
import { loadPart } from "../lib/lazy-load.js";

export const loadCoach = () => loadPart("coach", "coach/coach.css");

/** @type {(board: Board, sprites: Sprite[], moves: string[]) => Sprite[]} */
export function pointAt(board, sprites, moves) {
  const cards = moves.map(cardIn);
  const picking = board.input.picked;
  const gathered = picking.length > 0 && cards.every((card) => !card || picking.includes(card));
  board.dataset.pointed = gathered ? "lay" : (moves[0]?.split(" ")[0] ?? "");
  return sprites.map((sprite) =>
    sprite.card && cards.includes(sprite.card) && !sprite.look?.includes("chosen")
      ? { ...sprite, y: sprite.y - sprite.w * 0.08, look: classes(sprite.look, "hinted") }
      : sprite,
  );
}
