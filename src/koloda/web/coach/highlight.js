/** Points out moves: their cards in the hand, or their button. */

/** @import { Moment, Overlay } from "../board/types.js" */
import { cardIn } from "../lib/cards.js";
import { classes } from "../lib/dom.js";
import { loadPart } from "../lib/lazy-load.js";

export const loadCoach = () => loadPart("coach", "coach/coach.css");

/** @type {(movesAt: (now: Moment) => string[]) => Overlay} */
export const highlight = (movesAt) => ({
  cards(sprites, now) {
    const cards = movesAt(now).map(cardIn);
    return sprites.map((sprite) =>
      sprite.card && cards.includes(sprite.card) && !sprite.look?.includes("chosen")
        ? { ...sprite, y: sprite.y - sprite.w * 0.08, look: classes(sprite.look, "hinted") }
        : sprite,
    );
  },

  buttons(actions, now) {
    const [moves, { picked }] = [movesAt(now), now];
    const gathered = moves.map(cardIn).every((card) => !card || picked.includes(card));
    const word = moves.length && picked.length && gathered ? "lay" : moves[0]?.split(" ")[0];
    return actions.map((action) =>
      action.key.split(" ")[0] === word
        ? { ...action, look: classes(action.look, "pointed") }
        : action,
    );
  },
});
