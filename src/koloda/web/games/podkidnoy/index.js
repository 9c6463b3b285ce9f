/** Podkidnoy Fool. */

/** @import { GameFolder } from "../../types.js" */
import { garland, ground, lyingCard, rays } from "../../art/ornament.js";
import {
  at,
  BLUE,
  BROWN,
  beads,
  CREAM,
  GOLD,
  GREEN,
  INK,
  inked,
  line,
  mirrored,
  RED,
  shape,
} from "../../art/svg.js";
import { SUITS, suitOf } from "../../lib/cards.js";
import { range } from "../../lib/dom.js";

/**
 * A sleeve reaching in from the left.
 * @type {(cloth: string) => string}
 */
const arm = (cloth) =>
  inked(
    shape(
      "M0-5Q5-7 9-10Q12-11 11-8L8-4.5L18-5Q20-3.5 18-2.2" +
        "Q20.5-.8 18 .6Q19.5 2.2 17 3.2Q17.5 5.5 14 5.7L0 5Z",
      "#fddcbb",
    ),
    line("M12-2H18M12 .7H18M12 3.2H17", BROWN, 0.5),
    shape("M-3-6.5L-34-12V12L-3 6.5Z", cloth),
    shape("M-5-7H1V7H-5Z", GOLD),
    beads("M-2-4.5V5", RED, 1.8, 3),
  );

const picture = () => [
  ground("#b32229"),
  rays("#c53430", 80, 86),
  garland(INK),
  lyingCard("7S", 70, 84, 0.42, -8),
  lyingCard("KS", 90, 86, 0.42, 10),
  lyingCard("7H", 48, 29, 0.31, -28),
  lyingCard("7C", 112, 29, 0.31, 28),
  at(mirrored(line("M8 16Q5 28 4 42M50 57Q46 68 38 74M43 58Q41 63 37 66", CREAM, 1.4)), 80, 0),
  at(arm(BLUE), 15, 47, 1.1, -22),
  at(`<g transform="scale(-1 1)">${arm(GREEN)}</g>`, 145, 45, 1.1, 22),
];

const [HAND, TOO_MANY] = [6, 5];

/** @type {(cards: string[], players: number) => boolean} Whether anyone is dealt too many of a suit. */
const misdealt = (cards, players) =>
  range(players).some((seat) => {
    const hand = range(HAND).map((round) => suitOf(cards[seat + round * players] ?? ""));
    return SUITS.some((suit) => hand.filter((held) => held === suit).length >= TOO_MANY);
  });

/** @type {NonNullable<GameFolder["deck"]>} As docs/fair-deal.md has it, apart from the engine. */
function deck(shuffle, players, { redeal }) {
  for (;;) {
    const cards = shuffle();
    const [last, suited] = [cards.length - 1, cards.findLastIndex(suitOf)];
    [cards[last], cards[suited]] = [cards[suited], cards[last]];
    if (!redeal || !misdealt(cards, players)) return cards;
  }
}

/** @type {GameFolder} */
export default {
  position: 1,
  picture,
  puzzles: true,
  deck,
  featured: {
    title: "web.home.durak",
    variants: [
      { name: "podkidnoy", options: { transfer: false } },
      { name: "perevodnoy", options: { transfer: true } },
    ],
    companies: [
      { name: "two", players: 2, options: { teams: false } },
      { name: "three", players: 3, options: { teams: false } },
      { name: "teams", players: 4, options: { teams: true } },
    ],
  },
  table: { layout: "podkidnoy/layout.js" },
};
