/** The whole deck as keys, a row for each suit. */

import { suitMark } from "../art/index.js";
import { index, inkOf, isJoker, rankOf, SUIT_ORDER, spoken, suitOf } from "../lib/cards.js";
import { classes, h } from "../lib/dom.js";

/** @typedef {{look?: string, pressed?: boolean, off?: boolean, tag?: string, said?: string}} Key */

/** @type {(card: string, how: Key, tapped: (card: string) => unknown) => HTMLElement} */
export const cardKey = (card, { look, pressed, off, tag, said }, tapped) =>
  h(
    "button",
    {
      type: "button",
      class: classes("key", look, off && "off"),
      "data-key": `card=${card}`,
      "aria-pressed": pressed === undefined ? undefined : String(pressed),
      onclick: () => tapped(card),
    },
    h("span", { class: "visually-hidden" }, said ? `${spoken(card)}: ${said}` : spoken(card)),
    h("b", { class: inkOf(card), "aria-hidden": "true" }, index(rankOf(card))),
    suitMark(suitOf(card) || "joker"),
    tag && h("i", { "aria-hidden": "true" }, tag),
  );

/** @type {(label: string, deck: string[], keyOf: (card: string) => Key, tapped: (card: string) => unknown) => HTMLElement} */
export function pad(label, deck, keyOf, tapped) {
  const suits = SUIT_ORDER.map((suit) => deck.filter((card) => suitOf(card) === suit));
  const rows = [...suits, deck.filter(isJoker)].filter((row) => row.length);
  const keys = (/** @type {string[]} */ row) =>
    row.map((card) => cardKey(card, keyOf(card), tapped));
  return h(
    "div",
    { class: "pad", role: "group", "aria-label": label },
    ...rows.map((row, at) => h("div", { "data-key": `row${at}` }, ...keys(row))),
  );
}
