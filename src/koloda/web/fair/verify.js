/** Checks a finished deal against what this browser saw before and during it. */

/** @import { Proof, View } from "../types.js" */
/** @import { Observed } from "./observer.js" */
import { folderOf } from "../games/registry.js";
import { range } from "../lib/dom.js";
import { hex } from "../net/api.js";
import { valuesOf } from "./observer.js";
import { sha256 } from "./sha256.js";
import { shuffler } from "./shuffle.js";

/** @type {(digits: string) => string} */
const hash = (digits) =>
  hex(sha256(Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))));

/**
 * Each check passed, failed, or is null where this browser saw nothing to check.
 * @typedef {Record<"promise" | "share" | "shuffle" | "cards", boolean | null> & {redeal?: boolean}} Checks
 */

/** @type {(seen: Observed, proof: Proof, view: Pick<View, "game" | "players">) => Checks} */
export function verify(seen, proof, view) {
  const seed = hash(proof.secret + proof.contributions.join(""));
  const options = seen.options ?? proof.options;
  const shuffle = shuffler(BigInt(`0x${seed}`), seen.cards ?? proof.cards, !!options.jokers);
  let shuffles = 0;
  const counted = () => {
    shuffles++;
    return shuffle();
  };
  const deck = folderOf(view.game).deck(counted, view.players, options);
  const due = shuffles > 1;
  const sealed = hash(proof.secret);
  // A value slipped into a bot's seat would let the server choose the seed after all.
  const honest =
    proof.contributions.length === view.players &&
    proof.contributions.every((value, seat) =>
      seen.bots.includes(seat) ? value === "" : /^([0-9a-f]{64})?$/.test(value),
    );
  const shared =
    valuesOf(seen).some((value) => proof.contributions.includes(value)) ||
    (seen.accepted ? false : null);
  return {
    promise: sealed === seen.commitment && (seen.early || null),
    share: honest && shared,
    shuffle: seed === proof.seed && deck.join() === proof.deck.join(),
    ...((due || seen.redealt) && { redeal: (seen.redealt ?? due) === due }),
    cards: cardsMatch(seen, deck, view.players),
  };
}

/** @type {(seen: Observed, deck: string[], players: number) => boolean | null} */
function cardsMatch({ dealt, drawn, trump, dealer = 0 }, deck, players) {
  const hands = Object.entries(dealt).map(([seat, cards]) => {
    const first = (Number(seat) - dealer - 1 + players) % players;
    const due = range(cards.length).map((round) => deck[first + round * players]);
    return due.sort().join() === [...cards].sort().join();
  });
  const draws = Object.entries(drawn).map(([card, [left, count]]) =>
    deck.slice(-left).slice(0, count).includes(card),
  );
  const checks = [...hands, ...draws, ...(trump ? [trump === deck.at(-1)] : [])];
  return checks.length ? checks.every(Boolean) : null;
}

/** @type {(checks: Checks) => "fair" | "partial" | "unfair"} */
export function verdict(checks) {
  if (Object.values(checks).includes(false)) return "unfair";
  return checks.promise && checks.share ? "fair" : "partial";
}
