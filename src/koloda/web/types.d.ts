/** The shapes that the client's modules pass to one another. What the server sends is in protocol.d.ts. */

import type { Icon } from "./lib/icons.js";
import type { Deal, GameEvent, State, View } from "./protocol.js";

export type * from "./protocol.js";
export type Dealt = State & { deal: Deal };
export type Pair = { attack: string; cover: string | null; given_up?: boolean; covers: string[] };

export type Box = { x: number; y: number; w: number; h: number };
/** Where a card lies: its centre, its width, and degrees clockwise. */
export type Spot = { x: number; y: number; w: number; angle?: number };
/** A seat's hand, or "pack", "table" or "discard". */
export type Place = number | string;

/** A card to draw; `card` is null for a back. */
export type Sprite = Spot & {
  key: string;
  card: string | null;
  place: Place;
  z: number;
  look?: string;
  /** Where it comes from, face down, and goes back to, when no event moves it. */
  home?: Spot;
};
/** Something printed on the felt. */
export type Mark = { box: Box; look: string; text?: string; suit?: string; icon?: Icon };
/** A card in the middle that makes a move when tapped; `key` is its sprite's. */
export type Tappable = { key: string; box: Box; label: string; move: string };
/** Somewhere to drop a card, which then lies at `over`. */
export type Target = { key: string; box: Box; label: string; over: Spot };

export interface Flight {
  source: Place;
  target: Place;
  from: Spot;
  to: Spot;
  count: number;
  duration: number;
  /** Milliseconds between the first card's start and the last's. */
  spread: number;
}

export interface Regions {
  em: number;
  /** The seat at the bottom of the screen. */
  near: number;
  /** The type size of the other seats, which grow where there is room. */
  seatEm: number;
  /** Whether they are drawn small. */
  compact: boolean;
  /** The width of a card in the hand. */
  card: number;
  hand: Box;
  middle: Box;
  seats: Box[];
}

/** The middle of the table: each game has its own, which only its layout reads. */
export type Middle = View["table"];

export interface Scene {
  seat: number | null;
  hand: string[];
  counts: number[];
  discard: string[];
  out: number[];
  table: Middle;
  undealt: number;
  /** Cards that a player is holding up for all to see. */
  shown: { seat: number | null; cards: (string | null)[] } | null;
}

/** An event, or a part of one. */
export type Step = GameEvent & { linger?: number; brisk?: boolean; silent?: boolean };

/** A way to play a card: at the target `to`, or just to the table. */
export type Play = { card: string; move: string; to?: string };
/** What the player may do now; `words` are the moves that name no card. */
export type Offer = { plays: Play[]; words: string[] };

/** The line above the hand, with a `note` that leads up to it. */
export type Prompt = { text: string; yours: boolean; note?: string };

export interface Arrangement {
  sprites: Sprite[];
  marks: Mark[];
  /** Where cards fly to and from when no sprite says. */
  spots: Record<string, Spot>;
  /** Seats whose cards the layout has drawn itself. */
  drawn?: number[];
  tappables?: Tappable[];
  targets?: Target[];
}

export interface Layout {
  /** How a hand is sorted. A game without it has no hands to look at. */
  order?(scene: Scene): (a: string, b: string) => number;
  /** The middle before the deal. */
  beforeDeal(view: View): Middle;
  /** Splits an event into steps to be watched. */
  steps?(event: GameEvent, seat: number | null): Step[];
  /** Moves the middle on by one step. */
  follow(scene: Scene, step: Step): void;
  /** Carries over to a fresh view's scene what only watching tells. */
  keep?(scene: Scene, old: Scene): void;
  arrange(scene: Scene, regions: Regions, offer: Offer, names: string[]): Arrangement;
  /** The view's ways to play a card onto a target. */
  aims?(view: View): Play[];
  /** The phrase under `web.do` for a move's word. */
  wording?(word: string, view: View): string;
  role?(scene: Scene, seat: number): "attacks" | "defends" | "offers" | null;
  trump?(scene: Scene): string;
  /** The card that a loser is left with, to show beside them. */
  loserCard?: string;
  /** Whether a result is about who won, even when only one has lost. */
  namesWinner?: boolean;
  /** A deck, a way to hold it and a name for the styles, where they are not the usual. */
  face?(card: string): Element;
  spread?(box: Box, count: number, widest: number): { spot: Spot; strip: Box; rows: number }[];
  look?: string;
  /** The middle in sentences, for a screen reader. */
  describe(scene: Scene, names: string[]): string[];
}
