/**
 * Adds this browser's randomness to each deal, and keeps what it saw for the check at the end.
 *
 * Tabs share their storage, but each learns of another's writes late and may write over them. So a
 * tab holds on to its own notes, and adds them to the stored ones whenever those lack something.
 */

/** @import { Deal, Dealt, Value } from "../types.js" */
/** @import { Link } from "../net/link.js" */
import { recall, remember } from "../lib/storage.js";
import { randomHex } from "../net/api.js";

const DEALS_KEPT = 30;

/**
 * @typedef {object} Observed
 * @property {string} deal the table and the deal's number
 * @property {string} commitment the first one shown
 * @property {boolean} early whether it was shown before any card
 * @property {number[]} bots
 * @property {string} [value] our contribution
 * @property {string[]} [others] those of tabs that drew their own at the same moment
 * @property {boolean} [accepted] whether the server took one of them in time
 * @property {number} [cards]
 * @property {Record<string, Value>} [options] the house rules, as the table showed them
 * @property {boolean} [redealt] whether the table said that the cards were dealt again
 * @property {number} [dealer]
 * @property {string} [trump]
 * @property {Record<number, string[]>} dealt by seat
 * @property {Record<string, [number, number]>} drawn for each card drawn, the size of the pack
 *   and of the draw
 */

/** @type {() => Observed[]} */
const stored = () => recall("deals", []);

/**
 * What this browser saw of an earlier deal: nothing but the proof's own commitment, if it was not there.
 * @type {(table: string, number: number, commitment: string) => Observed}
 */
export function seenOf(table, number, commitment) {
  const deal = `${table}/${number}`;
  const nothing = { deal, commitment, early: false, bots: [], dealt: {}, drawn: {} };
  return stored().find((seen) => seen.deal === deal) ?? nothing;
}

/** @param {Observed} seen */
export const valuesOf = ({ value, others = [] }) => (value ? [value, ...others] : []);

/** @type {(theirs: Observed, ours: Observed) => Observed} It equals `theirs` if `ours` adds nothing. */
function merge(theirs, ours) {
  const [value, ...others] = new Set([...valuesOf(theirs), ...valuesOf(ours)]);
  return {
    ...theirs,
    ...ours,
    ...theirs,
    ...(ours.early && !theirs.early && { early: true, bots: ours.bots }),
    ...(others.length > 0 && { value, others }),
    dealt: { ...theirs.dealt, ...ours.dealt, ...theirs.dealt },
    drawn: { ...theirs.drawn, ...ours.drawn, ...theirs.drawn },
  };
}

export class DealObserver {
  /** @type {Observed | undefined} */
  #seen;
  #sent = false;
  #link;

  /**
   * @param {Link} link
   * @param {AbortSignal} signal
   */
  constructor(link, signal) {
    this.#link = link;
    addEventListener("storage", () => this.#share(), { signal });
  }

  /** What this browser saw of the latest deal. */
  get seen() {
    this.#share();
    return this.#seen;
  }

  /** @param {Dealt} state */
  observe({ table, deal }) {
    if (!deal.commitment) return;
    const name = `${table.id}/${deal.number}`;
    if (this.#seen?.deal !== name) {
      this.#sent = false;
      this.#seen = stored().find((seen) => seen.deal === name) ?? firstSight(name, deal);
    }
    if (deal.wants_entropy && !this.#sent) this.#contribute(name);
    noteCards(/** @type {Observed} */ (this.#seen), deal);
    this.#share();
  }

  /** @param {string} name */
  async #contribute(name) {
    // Tabs send one value if they can, so that the server has no two to choose from.
    const seen = /** @type {Observed} */ (this.seen);
    seen.value ??= randomHex(32);
    this.#sent = true;
    try {
      await this.#link.send({ type: "entropy", commitment: seen.commitment, value: seen.value });
    } catch {
      return; // Too late, or another tab was first: the proof will tell which.
    }
    if (this.#seen?.deal !== name) return;
    this.#seen.accepted = true;
    this.#share();
  }

  #share() {
    const ours = this.#seen;
    if (!ours) return;
    const all = stored();
    const theirs = all.find(({ deal }) => deal === ours.deal);
    if (theirs && theirs.commitment !== ours.commitment) return;
    this.#seen = theirs ? merge(theirs, ours) : ours;
    if (JSON.stringify(this.#seen) === JSON.stringify(theirs)) return;
    remember("deals", [this.#seen, ...all.filter((seen) => seen !== theirs)].slice(0, DEALS_KEPT));
  }
}

/** @type {(name: string, deal: Deal) => Observed} */
const firstSight = (name, { commitment, view, seats }) => ({
  deal: name,
  commitment: commitment ?? "",
  early: !view,
  bots: view ? [] : seats.flatMap((seat, at) => (seat.kind === "bot" && !seat.left ? [at] : [])),
  dealt: {},
  drawn: {},
});

/** @type {(seen: Observed, deal: Deal) => void} */
function noteCards(seen, { view, events, continues }) {
  if (!view) return;
  seen.cards ??= Number(view.options.cards);
  seen.options ??= view.options;
  seen.dealer ??= view.dealer;
  const opening = events.filter(({ move }) => move === 0).map(({ kind }) => kind);
  if (opening.includes("redeal")) seen.redealt = true;
  else if (continues && opening.length) seen.redealt ??= false;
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
