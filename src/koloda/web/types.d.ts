/** The shapes that the client's modules pass to one another. What the server sends is in protocol.d.ts. */

import type { Action, Overlay } from "./board/types.js";
import type { Icon } from "./lib/icons.js";
import type { Deal, GameEvent, State, Value, View } from "./protocol.js";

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
export type Mark = {
  box: Box;
  look: string;
  text?: string;
  suit?: string;
  icon?: Icon;
  /** A player's name, to be fitted into the box. */
  name?: { lines: string[]; scale: number };
};
/** A card or a card's place in the middle that makes a move when tapped; a card has its sprite's `key`. */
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

/** `corner` is how much of each end of the top row is taken by buttons. */
export type Measured = { playArea: Box; hand: Box; own: Box; corner: number; em: number };

/** How the board is divided among the seats, the hand and the middle. */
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
  /** The table's top, whose far end is rounded over the height `curve`; null if it has no rim. */
  table: (Box & { curve: number }) | null;
}

/** The middle of the table: each game has its own, which only its layout reads. */
export type Middle = View["table"];

export interface Scene {
  seat: number | null;
  hand: string[];
  /** Every seat's cards, if the hands are open. */
  open: string[][];
  counts: number[];
  discard: string[];
  out: number[];
  table: Middle;
  undealt: number;
  /** Cards that a player is holding up for all to see. */
  shown: { seat: number | null; cards: (string | null)[] } | null;
}

export interface EventStyle {
  /** Milliseconds until the next step, where not the usual. */
  pause?: number;
  /** Whether it is worth a line of its own while the board catches up. */
  told?: boolean;
  /** For how many milliseconds the seat calls it out, in the phrase under `web.call`. */
  called?: number;
  startsRound?: boolean;
  /** Whether it is said at the top of the screen, as the table's notices are. */
  notice?: boolean;
}

/** An event, or a part of one. */
export type Step = GameEvent & EventStyle & { linger?: number; brisk?: boolean; silent?: boolean };

/** A way to play a card: at the target `to`, or just to the table. One that `asks` needs its button. */
export type Play = { card: string; move: string; to?: string; asks?: boolean };
/** What the player may do now; `words` are the moves that name no card. */
export type Offer = { plays: Play[]; words: string[] };

/** The line above the hand, with a `note` that leads up to it, or `actions` that answer it. */
export type Prompt = { text: string; yours: boolean; note?: string; actions?: Action[] };

export interface Arrangement {
  sprites: Sprite[];
  marks: Mark[];
  /** Where cards fly to and from when no sprite says. */
  spots: Record<string, Spot>;
  /** Seats whose cards the layout has drawn itself. */
  drawn?: number[];
  tappables?: Tappable[];
  targets?: Target[];
  /** Whether the player is to find the card to play unaided. */
  hidesPlayable?: boolean;
}

export interface Layout {
  /** How a hand is sorted. A game without it has no hands to look at. */
  order?(scene: Scene): (a: string, b: string) => number;
  /** The middle before the deal. */
  beforeDeal(view: View): Middle;
  /** How each kind of event is shown, where not in the usual way. */
  events?: Record<string, EventStyle>;
  /** Splits an event into steps to be watched. */
  steps?(event: GameEvent, seat: number | null): Step[];
  /** Moves the middle on by one step. */
  follow(scene: Scene, step: Step): void;
  /** Carries over to a fresh view's scene what only watching tells. */
  carryOver?(scene: Scene, old: Scene): void;
  arrange(scene: Scene, regions: Regions, offer: Offer, names: string[]): Arrangement;
  /** A finished round, from its events: the middle as it lay, and its cards in stacks to look at. */
  recall?(events: GameEvent[]): {
    table: Middle;
    stacks: { cards: (string | null)[]; seat?: number }[];
  };
  /** The view's ways to play a card onto a target. */
  aims?(view: View): Play[];
  /** The phrase under `web.do` for a move's word. */
  wording?(word: string, view: View): string;
  /** The look of a move's button, where it is not to be gold. */
  buttonLooks?: Record<string, string>;
  /** Whether the cards of this turn go down at once, so that a hint names them all. */
  playsTogether?(view: View): boolean;
  /** The place that a move picks among face-down cards, where any is as good as another. */
  blindPick?(move: string): number | undefined;
  /** The cards lying open in the middle, for the memory aid. */
  faceUp?(view: View): string[];
  role?(scene: Scene, seat: number): "attacks" | "defends" | "offers" | null;
  trump?(scene: Scene): string;
  /** The card that a loser is left with, to show beside them. */
  loserCard?: string;
  /** A sentence under a result that would otherwise puzzle. */
  remark?(view: View): string | undefined;
  /** Whether a result is about who won, even when only one has lost. */
  namesWinner?: boolean;
  /** A deck, a way to hold it and a name for the styles, where they are not the usual. */
  face?(card: string): Element;
  spread?(box: Box, count: number, widest: number): { spot: Spot; strip: Box; rows: number }[];
  look?: string;
  regions?(measured: Measured, players: number, near: number): Regions;
  /** Whether its deck has 11 to 14 for the jack to the ace, so that the page calls them that. */
  numbered?: boolean;
  /** Whether it says its own words aloud, in place of the board's. */
  speaks?: boolean;
  /** In use for as long as the layout is. */
  overlay?: Overlay;
  /** The middle in sentences, for a screen reader. */
  describe(scene: Scene, names: string[]): string[];
}

/** A module whose default export is a `Layout`, and what it needs. Paths start from `games/`. */
export type LayoutFiles = { layout: string; styles?: string; phrases?: string };

/** A button that sets some of a game's switches. Its phrase is `web.variant.NAME`. */
export type Variant = { name: string; options: Record<string, boolean>; players?: number };

/** The key of a short title, and two rows of buttons: how it is played, and by how many. */
export type Featured = { title: string; variants: Variant[]; companies: Variant[] };

/** The default export of `games/NAME/index.js`. */
export interface GameFolder {
  /** On the first page, from the lowest. */
  position?: number;
  /** SVG markup, 160 by 120. */
  picture?(): string[];
  /** The characters that a player first meets in it. */
  opponents?: number[];
  /** How it leads the first page, if it comes first. */
  featured?: Featured;
  /** Whether the server's puzzles are of this game. */
  puzzles?: boolean;
  /** For the check of a fair deal, where more is done to the deck than one shuffle. */
  deck?(shuffle: () => string[], players: number, options: Record<string, Value>): string[];
  table?: LayoutFiles;
  /** The table for children, the key of the phrase on its button, and a module that shows parents a page. */
  children?: LayoutFiles & { title: string; parents?: string };
}
