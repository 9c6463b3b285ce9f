/** Adds this browser's randomness to each deal, and keeps what it saw for the check at the end. */

/** @import { Deal, Dealt } from "../types.js" */
/** @import { Link } from "../net/link.js" */
import { recall, remember } from "../lib/storage.js";
import { randomHex } from "../net/api.js";

const DEALS_KEPT = 30;

/**
 * @typedef {object} Testimony
 * @property {string} deal the table and the deal's number
 * @property {string} commitment the first one shown
 * @property {boolean} early whether it was shown before any card
 * @property {number[]} bots
 * @property {string} [value] our contribution
 * @property {boolean} [accepted] whether the server took it in time
 * @property {number} [cards]
 * @property {number} [dealer]
 * @property {string} [trump]
 * @property {Record<number, string[]>} dealt by seat
 * @property {Record<string, [number, number]>} drawn for each card drawn, the size of the pack
 *   and of the draw
 */

/** @type {() => Testimony[]} */
const kept = () => recall("deals", []);

/** @type {(state: Dealt) => string} */
const nameOf = ({ table, deal }) => `${table.id}/${deal.number}`;

/** @param {Dealt} state */
export const testimony = (state) => kept().find((seen) => seen.deal === nameOf(state));

/** @param {Testimony} seen */
function keep(seen) {
  const others = kept().filter((other) => other.deal !== seen.deal);
  remember("deals", [seen, ...others].slice(0, DEALS_KEPT));
}

/** @type {(state: Dealt, link: Link) => void} */
export function witness(state, link) {
  const { deal } = state;
  if (!deal.commitment) return;
  const before = testimony(state);
  /** @type {Testimony} */
  const seen = structuredClone(before) ?? {
    deal: nameOf(state),
    commitment: deal.commitment,
    early: !deal.view,
    bots: deal.view
      ? []
      : deal.seats.flatMap((seat, at) => (seat.kind === "bot" && !seat.left ? [at] : [])),
    dealt: {},
    drawn: {},
  };
  if (deal.wants_entropy && !seen.value) {
    seen.value = randomHex(32);
    link.send({ type: "entropy", commitment: seen.commitment, value: seen.value }).then(
      () => keep({ ...(testimony(state) ?? seen), value: seen.value, accepted: true }),
      () => {}, // Too late: the check will say that this browser added nothing.
    );
  }
  noteCards(seen, deal);
  if (JSON.stringify(seen) !== JSON.stringify(before)) keep(seen);
}

/** @type {(seen: Testimony, deal: Deal) => void} */
function noteCards(seen, { view, events, continues }) {
  if (!view) return;
  seen.cards ??= Number(view.options.cards);
  seen.dealer ??= view.dealer;
  if (view.move === 0 && view.seat !== null && !view.discard.length && view.hand.length) {
    seen.dealt[view.seat] ??= view.hand;
  }
  let pack = view.table.pack;
  for (const { kind, seat, cards } of [...events].reverse()) {
    const faces = cards.filter((card) => card !== null);
    if (kind === "deal" && seat !== null && faces.length === cards.length)
      seen.dealt[seat] ??= faces;
    if (kind === "trump") seen.trump ??= faces[0];
    if (kind !== "draw" || !continues) continue;
    pack += cards.length;
    // The last card may have been swapped since the deal, so the last draw proves nothing.
    if (pack > cards.length) for (const card of faces) seen.drawn[card] ??= [pack, cards.length];
  }
}
