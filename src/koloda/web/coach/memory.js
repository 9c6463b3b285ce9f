/** The memory aid: where each card is, as far as this seat has seen. */

/** @import { TablePage } from "../pages/table.js" */
/** @import { Deal, View } from "../types.js" */
import { suitMark } from "../art/index.js";
import { portrait } from "../board/portrait.js";
import { layoutOf } from "../games/registry.js";
import {
  byRank,
  index,
  inkOf,
  isJoker,
  JOKER_SUITS,
  JOKERS,
  RANKS,
  rankOf,
  SUIT_ORDER,
  spoken,
  suitOf,
} from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { nameTag } from "../lib/names.js";
import { openSheet } from "../lib/sheet.js";
import { loadCoach } from "./highlight.js";

const WHEREABOUTS = ["unseen", "yours", "known", "open", "gone"];

/** @type {(card: string, where: string, said?: string) => HTMLElement} */
const chip = (card, where, said = spoken(card)) =>
  h(
    "li",
    { class: `mini-card is-${where} ${inkOf(card)}`, "data-card": card },
    h("b", { "aria-hidden": "true" }, isJoker(card) ? suitMark("joker") : index(rankOf(card))),
    isJoker(card) ? h("small", {}, ...JOKER_SUITS[card].map(suitMark)) : suitMark(suitOf(card)),
    h("span", { class: "visually-hidden" }, said),
  );

/** @type {(deal: Deal, view: View) => Map<string, string>} */
function whereabouts(deal, view) {
  /** @type {[string, string[]][]} */
  const places = [
    ["open", layoutOf(deal).faceUp?.(view) ?? []],
    ["gone", [...view.discard, ...(deal.absent ?? [])]],
    ["known", view.known?.flat() ?? []],
    ["yours", view.hand],
  ];
  return new Map(places.flatMap(([where, cards]) => cards.map((card) => [card, where])));
}

/** @type {(seen: Map<string, string>, options: View["options"]) => HTMLElement[]} */
function deck(seen, { cards: size, jokers }) {
  const lowest = [...seen.keys()].filter(suitOf).map((card) => RANKS.indexOf(rankOf(card)));
  const ranks = RANKS.slice(Math.min(RANKS.length - Math.ceil(Number(size) / 4), ...lowest));
  /** @type {(label: string, cards: string[], look?: string) => HTMLElement} */
  const row = (label, cards, look) =>
    h(
      "ul",
      { class: look, "aria-label": label },
      ...cards.map((card) => {
        const where = seen.get(card) ?? "unseen";
        return chip(card, where, `${spoken(card)}: ${t(`coach.memory.${where}`)}`);
      }),
    );
  const rows = SUIT_ORDER.map((suit) =>
    row(
      t(`web.suit.${suit}`),
      ranks.map((rank) => rank + suit),
    ),
  );
  if (jokers) rows.push(row(t("web.jokers"), JOKERS, "jokers"));
  const legend = WHEREABOUTS.map((where) =>
    h("li", {}, h("span", { class: `mini-card is-${where}` }), t(`coach.memory.${where}`)),
  );
  return [
    h("div", { class: "whole-deck" }, ...rows),
    h("ul", { class: "legend", "aria-hidden": "true" }, ...legend),
  ];
}

/** @type {(deal: Deal, view: View) => HTMLElement[]} */
const hands = (deal, { known, counts, seat: own }) =>
  deal.seats.flatMap((player, seat) => {
    if (seat === own || !counts[seat]) return [];
    const cards = [...(known?.[seat] ?? [])].sort(byRank);
    const tally = t("coach.memory.tally", { known: cards.length, total: counts[seat] });
    return h(
      "section",
      { class: "known-cards", "data-key": `held-${seat}` },
      h(
        "h3",
        {},
        portrait(player, { rated: false }),
        h("span", { class: "caption" }, nameTag(player.name), h("small", {}, tally)),
      ),
      cards.length > 0 && h("ul", {}, ...cards.map((card) => chip(card, "known"))),
    );
  });

export const loadMemory = loadCoach;

/** @type {(deal: Deal, view: View) => HTMLElement[]} */
export const memoryAid = (deal, view) => [
  h("div", { class: "overview" }, ...deck(whereabouts(deal, view), view.options)),
  h("div", { class: "hands" }, ...hands(deal, view)),
];

/** @param {TablePage} page */
export async function open(page) {
  await loadCoach();
  openSheet("memory", () => {
    const { deal } = page.state;
    const title = t("web.coach.memory");
    if (!deal?.view || !deal.hints) return { title, body: [h("p", {}, deal?.headline ?? "")] };
    return { title, body: memoryAid(deal, deal.view) };
  });
}
