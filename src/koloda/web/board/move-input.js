/** What the player is in the middle of doing, from the first tap to the server's answer. */

/** @import { Deal, Layout, Offer, Play, Preview } from "../types.js" */
/** @import { Config } from "./types.js" */
import { isCard } from "../lib/cards.js";

/** @type {Offer} */
const NO_OFFER = { plays: [], words: [] };

/** @type {(move: string) => string} */
const lastWord = (move) => move.slice(move.lastIndexOf(" ") + 1);

/**
 * Sorts the moves that the server offers into cards to play and buttons to press.
 * @type {(deal: Deal, layout: Layout) => Offer}
 */
function offerOf({ view, picks, waiting, passing, outcome }, layout) {
  if (!view || outcome) return NO_OFFER;
  const waits = (/** @type {string} */ move) => waiting.some((held) => held.move === move);
  const aims = layout.aims?.(view) ?? [];
  /** @type {Play[]} */
  const picked = Object.keys(picks)
    .filter((move) => !aims.some((aim) => aim.move === move))
    .map((move) => ({
      card: lastWord(move),
      move,
      to: isCard(move) ? undefined : move.split(" ")[0],
    }));
  const open = aims.filter((aim) => !waiting.some((held) => held.on === aim.to));
  return {
    plays: [...open, ...picked].filter((play) => !waits(play.card)),
    words: [...new Set([...view.legal_moves, ...view.early_moves])].filter(
      (move) => !isCard(lastWord(move)) && !waits(move) && !(passing && move === "pass"),
    ),
  };
}

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(why: string, cards: string[]) => void} refused
 * @property {(card: string) => boolean} stops whether the page keeps a card from being played
 * @property {() => Promise<void>} shown resolves once all that the server has sent is on screen
 */

export class MoveInput {
  /** @type {Deal | undefined} */
  deal;
  /** @type {Offer} */
  offer = NO_OFFER;
  /** @type {string[]} Cards raised to go together. */
  picked = [];
  /** @type {Preview} What may join them, and what would be sent. */
  preview = { more: [], moves: null };
  /** @type {Promise<unknown> | null} While the server is being asked about the picked cards. */
  previewing = null;
  /** @type {string | null} A card raised alone, which a second tap plays however soon it comes. */
  primed = null;
  /** @type {string | null} A card that can go to more than one target. */
  aiming = null;
  /** @type {Set<string>} Moves on their way to the server. */
  sent = new Set();
  /** @type {Map<string, string>} The card that each of those is to cover, if any. */
  covering = new Map();

  /**
   * @param {Config} config
   * @param {Listener} listener
   */
  constructor(config, listener) {
    this.config = config;
    this.listener = listener;
  }

  /** @type {(deal: Deal, layout: Layout) => void} */
  adopt(deal, layout) {
    const moved = this.deal?.view?.move !== deal.view?.move;
    const same = this.deal?.id === deal.id && this.deal.seat === deal.seat;
    if (!same || this.deal?.view?.round !== deal.view?.round) this.clear();
    this.deal = deal;
    this.offer = this.config.movable?.(deal) === false ? NO_OFFER : offerOf(deal, layout);
    if (this.aiming && !this.ways(this.aiming).length) this.aiming = null;
    if (this.picked.some((card) => !this.joins(card))) this.clear();
    if (moved && this.picked.length) this.pick(this.picked);
  }

  /** Nothing can be played while the table is catching up with a new round. */
  suspend() {
    this.clear();
    this.deal = undefined;
    this.offer = NO_OFFER;
  }

  clear() {
    this.picked = [];
    this.previewing = null;
    this.primed = null;
    this.aiming = null;
  }

  cancel() {
    this.clear();
    this.listener.changed();
  }

  /** @param {string} card */
  ways(card) {
    const taken = [...this.covering].flatMap(([other, on]) => (other === card ? [] : [on]));
    return this.offer.plays.filter((play) => play.card === card && !taken.includes(play.to ?? ""));
  }

  /** Whether a card just goes to the table, and so can be raised. */
  joins = (/** @type {string} */ card) => this.ways(card).some((play) => !play.to);

  /** @param {string} card */
  waits = (card) => this.deal?.waiting.find((held) => held.move === card);

  /** @param {string} card */
  chosen = (card) => this.picked.includes(card) || this.aiming === card || this.sent.has(card);

  /** @param {string} card */
  playable = (card) =>
    this.picked.length
      ? this.picked.includes(card) || this.preview.more.includes(card)
      : this.ways(card).length > 0;

  /** @param {string} card */
  tap(card) {
    const ways = this.ways(card);
    if (this.sent.has(card) || this.listener.stops(card)) return;
    if (this.waits(card)) return this.withdraw(card);
    if (this.aiming === card) return this.cancel();
    if (this.picked.includes(card)) {
      if (this.picked.length === 1) return this.confirm();
      return this.pick(this.picked.filter((other) => other !== card));
    }
    if (this.picked.length && this.playable(card)) return this.pick([...this.picked, card]);
    if (!ways.length) return this.explain(card);
    // A card that cannot go with those raised takes their place. It is dimmed, so it is not played.
    if (this.picked.length && this.joins(card)) return this.pick([card]);
    const dimmed = this.picked.length > 0;
    this.clear();
    if (ways.length > 1 || dimmed || ways[0].asks) {
      this.aiming = card;
      return this.listener.changed();
    }
    if (!ways[0].to && this.deal?.picks[card]?.more.length) return this.pick([card], card);
    this.play(ways[0]);
  }

  /** @type {(card: string, target: string | undefined) => unknown} */
  drop(card, target) {
    const ways = this.ways(card);
    const aimed = ways.find((play) => play.to === target);
    if (this.waits(card) || this.sent.has(card)) return this.listener.changed();
    if (this.listener.stops(card)) return;
    if (this.picked.includes(card)) return this.confirm();
    if (this.picked.length) return this.tap(card);
    if (aimed) return this.play(aimed);
    if ([...this.covering.values()].includes(target ?? "")) return this.listener.changed();
    // Sent only to learn from the server why it cannot go there.
    if (target && this.offer.plays.some((play) => play.to)) {
      return this.play({ card, move: isCard(target) ? card : `${target} ${card}`, to: target });
    }
    if (ways.length === 1 && !ways[0].asks) return this.play(ways[0]);
    this.clear();
    this.tap(card);
  }

  /** @param {string} card */
  withdraw(card) {
    this.send((deal) => this.config.onWithdraw?.(deal, card), [card]);
  }

  /** Sent as a move, a dimmed card might have become playable by the time that it arrived. */
  explain(/** @type {string} */ card) {
    const { onWhyNot } = this.config;
    if (!onWhyNot) return this.play({ card, move: card });
    this.listener.changed();
    if (!this.deal || this.deal.outcome) return;
    onWhyNot(card).catch((refusal) => this.listener.refused(refusal.message, [card]));
  }

  /** @param {Play} play */
  play({ card, move, to }) {
    const on = to && isCard(to) ? to : undefined;
    this.move((!on && this.deal?.picks[move]?.moves) || [move], [card], on);
  }

  /** @type {(cards: string[], primed?: string | null) => Promise<void>} */
  async pick(cards, primed = cards === this.picked ? this.primed : null) {
    const known = cards.length === 1 && this.deal?.picks[cards[0]];
    const asked = known ? null : Promise.resolve(this.config.onPreview?.(cards)).catch(() => null);
    this.picked = cards;
    this.primed = primed;
    this.previewing = asked;
    this.preview = known || { more: this.preview.more, moves: null };
    this.listener.changed();
    if (!asked) return;
    const answer = await asked;
    if (this.previewing !== asked) return;
    this.previewing = null;
    if (answer) this.preview = answer;
    else this.clear();
    this.listener.changed();
  }

  /** A quick player need not wait for the server to say that the cards go together. */
  async confirm() {
    const { picked } = this;
    while (this.previewing && this.picked === picked) await this.previewing;
    if (this.picked === picked && this.preview.moves) this.move(this.preview.moves, picked);
    else this.listener.changed();
  }

  /** @type {(moves: string[], cards?: string[], on?: string) => void} */
  move(moves, cards = [], on = undefined) {
    if (!cards.length && ![...this.sent].every(isCard)) return;
    this.send((deal) => this.config.onMove(deal, moves, on), cards.length ? cards : moves, on);
  }

  /** @type {(deliver: (deal: Deal) => unknown, marked: string[], on?: string) => Promise<void>} */
  async send(deliver, marked, on = undefined) {
    const { deal } = this;
    this.clear();
    if (!deal || deal.outcome) return this.listener.changed();
    for (const move of marked) this.sent.add(move);
    if (on) this.covering.set(marked[0], on);
    this.listener.changed();
    try {
      await deliver(deal);
      await this.listener.shown();
    } catch (refusal) {
      this.listener.refused(/** @type {Error} */ (refusal).message, marked);
    }
    for (const move of marked) this.sent.delete(move);
    this.covering.delete(marked[0]);
    this.listener.changed();
  }
}
