/** Rated play: choosing it, and what a deal's result says of the player's rating. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Deal, Game } from "../types.js" */
import { t } from "../lib/i18n.js";
import { redrawSheet } from "../lib/sheet.js";
import { changeUsual, isOwnersBot, usualSetup } from "../lib/usual.js";
import { toggle } from "../lib/widgets.js";

// By this deal at one table, a player has something to lose.
const SETTLED_IN = 3;

/** @type {Map<string, (back?: () => void) => Child[]>} By deal. */
const notes = new Map();

/** @type {(game: Game, key?: string) => Child} */
export const ratedSwitch = ({ name, skill }, key = `rated-${name}`) =>
  skill &&
  !usualSetup(name).bots.some(isOwnersBot) &&
  toggle(
    { key, label: t("web.rated"), help: t("web.rated.help"), value: usualSetup(name).rated },
    (rated) => {
      changeUsual(name, { rated });
      redrawSheet();
    },
  );

/** @type {(deal: Deal, back?: () => void) => Child[]} There are none until they have been fetched. */
export function ownNotes(deal, back) {
  const { id, rated, number, yours, gentle } = deal;
  if (yours.length && (rated || (number === SETTLED_IN && !gentle)) && !notes.has(id)) {
    notes.set(id, () => []);
    import("../club/me/after-deal.js")
      .then(async ({ notesOn }) => notes.set(id, await notesOn(deal)))
      .then(redrawSheet, () => notes.delete(id));
  }
  return notes.get(id)?.(back) ?? [];
}
