/** A child's turn: its sum, and what is said to each card that they tap. */

import { numberOf, rankOf, written } from "../../lib/cards.js";
import { t } from "../../lib/i18n.js";
import { childNamed, noteTry } from "./practice.js";
import { answerTo, fact, inFigures, method, question, sumsFor } from "./sums.js";

const MIDDLE = 9;

/** @param {string} card */
export const count = (card) => numberOf(rankOf(card));

/** The step that leads to a card from its neighbour in the row: 1, -1, or 0 for a nine. */
export const stepTo = (/** @type {string} */ card) => Math.sign(count(card) - MIDDLE);

export class Turn {
  /** Taps on another number. */
  slips = 0;
  /** Whether the answer has been found or told. */
  solved = false;
  /** Whether the first try took the child up a level. */
  grew = false;
  /** The last card tapped. */
  tapped = "";

  /**
   * @param {string} child
   * @param {readonly string[]} playable
   * @param {number} chance picks one of the sums that would do
   */
  constructor(child, playable, chance) {
    this.child = child;
    this.playable = playable;
    /** The card that is asked for: one in a row before a new nine. */
    this.card = playable.find(stepTo) ?? playable[0];
    const sums = sumsFor(count(this.card), stepTo(this.card), childNamed(child).level);
    this.sum = sums[chance % sums.length];
    /** The question, and then the reply to each tap. */
    this.words = question(this.sum);
  }

  get figures() {
    return inFigures(this.sum, this.solved);
  }

  /** Beyond the first level, to light the cards that fit would give the answer away. */
  get showsCards() {
    return this.sum.level === 1 || Boolean(this.tapped);
  }

  get showsGap() {
    return this.sum.level === 1 || this.solved;
  }

  /**
   * Judges a card as an answer to the sum. Any card that fits is still the player's to choose,
   * with a second tap.
   * @type {(card: string) => boolean} whether it is to be laid
   */
  tap(card) {
    const { sum } = this;
    const [number, fits] = [count(card), this.playable.includes(card)];
    const [right, before] = [number === answerTo(sum), this.tapped];
    if (!before && sum.second) this.grew = noteTry(this.child, sum, number, right);
    this.tapped = card;
    if (fits && (right || card === before)) return true;
    if (!right) this.slips++;
    this.solved ||= right || this.slips > 1;
    const wanted = written(this.card);
    // A fact starts with a figure, which after "That is 14." would be read as a decimal.
    const help =
      this.solved && sum.second
        ? [t("gentle.that_is.but", { number, fact: fact(sum) })]
        : [t("gentle.that_is", { number }), !this.solved && method(sum)];
    const find = this.solved && t("gentle.find", { card: wanted });
    this.words = right
      ? t("gentle.other_suit", { number, card: wanted })
      : [...help, find, fits && t("gentle.again", { card: written(card) })]
          .filter(Boolean)
          .join(" ");
    return false;
  }

  /** What is said as a card goes down. A bot that stood in gets no praise. */
  verdict(/** @type {string} */ card) {
    const { sum } = this;
    if (card !== this.tapped) return "";
    if (count(card) !== answerTo(sum))
      return t("gentle.anyway", { card: written(card), fact: fact(sum) });
    return t(this.grew ? "gentle.yes.harder" : "gentle.yes", { fact: fact(sum) });
  }
}
