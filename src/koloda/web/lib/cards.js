/** Cards as the page writes, speaks and sorts them. A card is its name, such as "10H". */

import { hasPhrase, t } from "./i18n.js";
import { cyrillic } from "./settings.js";

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const SUITS = ["C", "D", "H", "S"];
export const JOKERS = ["BJ", "RJ"];
/** @type {Record<string, string[]>} Those of each joker's colour, which stand beside its cap. */
export const JOKER_SUITS = { BJ: ["C", "S"], RJ: ["D", "H"] };

/** @type {Record<string, string>} */
const GLYPHS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
export const CYRILLIC = { J: "В", Q: "Д", K: "К", A: "Т", Joker: "Джокер" };
// Without this selector, phones draw the suits as emoji.
const AS_TEXT = "\uFE0E";

/** @param {string} card */
export const isJoker = (card) => JOKERS.includes(card);
/** @param {string} card */
export const rankOf = (card) => (isJoker(card) ? "Joker" : card.slice(0, -1));
/** @param {string} card a joker has none */
export const suitOf = (card) => (isJoker(card) ? "" : card.slice(-1));
/** @param {string} card the class that gives it its colour */
export const inkOf = (card) => `art-${JOKER_SUITS[card]?.[1] ?? suitOf(card)}`;
/** @param {string} move */
export const isCard = (move) => /^((\d+|[JQKA])[CDHS]|[BR]J)$/.test(move);
/** @param {string | null} move */
export const cardIn = (move) => move?.split(" ").find(isCard);

const boards = document.getElementsByTagName("koloda-board");
/** Whether the deck on show has numbers for its courts and aces, as the children's has. */
export const numbered = () => boards[0]?.hasAttribute("data-numbered") ?? false;
/** @param {string} rank */
export const numberOf = (rank) => RANKS.indexOf(rank) + 2;

/** @param {string} rank */
export const index = (rank) => (cyrillic() && CYRILLIC[rank]) || rank;
/** @param {string} rank */
const writtenRank = (rank) => (numbered() ? String(numberOf(rank)) : index(rank));
/** @param {string} rank */
const spokenRank = (rank) => (numbered() ? numberOf(rank) : t(`web.rank.${rank}`));
/** @param {string} card */
export const written = (card) =>
  writtenRank(rankOf(card)) +
  (JOKER_SUITS[card] ?? [suitOf(card)]).map((suit) => GLYPHS[suit] + AS_TEXT).join("");
/** @param {string} card */
export const spoken = (card) =>
  isJoker(card)
    ? t(`web.joker.${card}`)
    : t("web.card", { rank: spokenRank(rankOf(card)), suit: t(`web.of.${suitOf(card)}`) });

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

// A joker as the server writes it, and as `written` does. Safari 16 has no look-behind.
const JOKER = /(^|[^\p{L}\p{N}])([BR]J|[ЧК]Дж|(?:Joker|Джокер)[♣♦]\uFE0E?[♠♥])(?![\p{L}\p{N}])/gu;

/** @type {Set<string>} */
const wordsOfNames = new Set();

/** So that a player called RJ is never taken for the red joker. */
export function noteNames(/** @type {{name: string}[]} */ players) {
  for (const { name } of players)
    for (const word of name.split(/[^\p{L}\p{N}]/u)) wordsOfNames.add(word);
}

/**
 * Writes the cards in one of the server's sentences the player's own way.
 * @type {(text: string, spell?: (card: string) => string) => string}
 */
export const respell = (text, spell = written) =>
  text
    .replace(JOKER, (whole, before, joker) =>
      wordsOfNames.has(joker) ? whole : before + spell(/^[RК]|♦/.test(joker) ? "RJ" : "BJ"),
    )
    .replace(/(1[0-4]|[2-9JQKAВДКТ])([♣♦♥♠])/g, (_, rank, suit) =>
      spell((RANKS[Number(rank) - 2] ?? keyOf(CYRILLIC, rank)) + keyOf(GLYPHS, suit)),
    );

/** @type {(order: string[], card: string, part: string) => number} The jokers come last. */
const placeIn = (order, card, part) =>
  isJoker(card) ? order.length + JOKERS.indexOf(card) : order.indexOf(part);

/** @type {(a: string, b: string) => number} */
export const byRank = (a, b) =>
  placeIn(RANKS, a, rankOf(a)) - placeIn(RANKS, b, rankOf(b)) || bySuitAlone(a, b);

/** @type {(a: string, b: string) => number} */
export const bySuit = (a, b) => bySuitAlone(a, b) || byRank(a, b);

/** Black and red take turns, so that neighbouring suits are told apart. */
export const SUIT_ORDER = ["C", "D", "S", "H"];

/** @type {(a: string, b: string) => number} */
const bySuitAlone = (a, b) => placeIn(SUIT_ORDER, a, suitOf(a)) - placeIn(SUIT_ORDER, b, suitOf(b));
