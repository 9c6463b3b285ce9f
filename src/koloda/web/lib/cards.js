/** Cards as the page writes, speaks and sorts them. A card is its name, such as "10H". */

import { hasPhrase, t } from "./i18n.js";
import { cyrillic } from "./settings.js";

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const SUITS = ["C", "D", "H", "S"];

/** @type {Record<string, string>} */
const GLYPHS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
export const CYRILLIC = { J: "В", Q: "Д", K: "К", A: "Т" };
// Without this selector, phones draw the suits as emoji.
const AS_TEXT = "\uFE0E";

/** @param {string} card */
export const rankOf = (card) => card.slice(0, -1);
/** @param {string} card */
export const suitOf = (card) => card.slice(-1);
/** @param {string} move */
export const isCard = (move) => /^(\d+|[JQKA])[CDHS]$/.test(move);
/** @param {string | null} move */
export const cardIn = (move) => move?.split(" ").find(isCard);

/** @param {string} rank */
export const index = (rank) => (cyrillic() && CYRILLIC[rank]) || rank;
/** @param {string} card */
export const written = (card) => index(rankOf(card)) + GLYPHS[suitOf(card)] + AS_TEXT;
/** @param {string} card */
export const spoken = (card) =>
  t("web.card", { rank: t(`web.rank.${rankOf(card)}`), suit: t(`web.of.${suitOf(card)}`) });

/** A word that has no label of the page's own is written as the library writes it. */
function label(/** @type {string} */ word) {
  if (hasPhrase(`web.do.${word}`)) return t(`web.do.${word}`);
  const text = hasPhrase(`move.${word}`) ? t(`move.${word}`, { card: "", number: "" }) : word;
  return text.charAt(0).toUpperCase() + text.slice(1).trimEnd();
}

/** @param {string} move */
export const moveName = (move) =>
  move
    .split(" ")
    .map((word) => (isCard(word) ? written(word) : label(word)))
    .join(" ");

/** @type {(signs: Record<string, string>, sign: string) => string} */
const keyOf = (signs, sign) => Object.keys(signs).find((key) => signs[key] === sign) ?? sign;

/**
 * Writes the cards in one of the server's sentences the player's own way.
 * @type {(text: string, spell?: (card: string) => string) => string}
 */
export const respell = (text, spell = written) =>
  text.replace(/(10|[2-9JQKAВДКТ])([♣♦♥♠])/g, (_, rank, suit) =>
    spell(keyOf(CYRILLIC, rank) + keyOf(GLYPHS, suit)),
  );

/** @type {(a: string, b: string) => number} */
export const byRank = (a, b) =>
  RANKS.indexOf(rankOf(a)) - RANKS.indexOf(rankOf(b)) || bySuitAlone(a, b);

/** @type {(a: string, b: string) => number} */
export const bySuit = (a, b) => bySuitAlone(a, b) || byRank(a, b);

/** Black and red take turns, so that neighbouring suits are told apart. */
export const SUIT_ORDER = ["C", "D", "S", "H"];

/** @type {(a: string, b: string) => number} */
const bySuitAlone = (a, b) => SUIT_ORDER.indexOf(suitOf(a)) - SUIT_ORDER.indexOf(suitOf(b));
