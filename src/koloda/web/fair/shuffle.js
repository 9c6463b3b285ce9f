/** The shuffle of docs/fair-deal.md: the one copy outside the engine. */

import { JOKERS, RANKS, SUITS } from "../lib/cards.js";

const WARM_UP = 20;

/** @param {bigint} n */
const word = (n) => BigInt.asUintN(64, n);

/** @type {(seed: bigint, cards: number, jokers?: boolean) => () => string[]} Each call shuffles afresh, with the next rolls. */
export function shuffler(seed, cards, jokers = false) {
  let [a, b, c, counter] = [0n, 64n, 128n, 192n].map((shift) => word(seed >> shift));
  const output = () => {
    const result = word(a + b + counter);
    [a, b, c] = [b ^ (b >> 11n), word(c + (c << 3n)), word(((c << 24n) | (c >> 40n)) + result)];
    counter = word(counter + 1n);
    return result;
  };
  for (let thrown = 0; thrown < WARM_UP; thrown++) output();

  const suited = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit)).slice(-cards);
  return () => {
    const deck = [...suited, ...(jokers ? JOKERS : [])];
    for (let place = deck.length - 1; place > 0; place--) {
      const other = Number((output() * BigInt(place + 1)) >> 64n);
      [deck[place], deck[other]] = [deck[other], deck[place]];
    }
    return deck;
  };
}
