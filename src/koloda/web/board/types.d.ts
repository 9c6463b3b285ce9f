/** All that a page can give the board. What it can ask of it is in board.js. */

import type { Icon } from "../lib/icons.js";
import type { Deal, Dealt, Layout, Preview, Prompt, Sprite, Step } from "../types.js";

export interface Config {
  layout(deal: Deal): Layout;
  /** Whether to offer the moves that the deal lists. If not, a tap still reaches `onMove`. */
  movable?(deal: Deal): boolean;
  /** Whose hands lie face up: see open-hands.js. Otherwise only the viewer's does. */
  openHands?: OpenHands;
  /** The bar along the top. */
  bar?: HTMLElement;
  /** A name for the styles, as `data-look`, in place of the layout's. */
  look?: string;
  /** Buttons that are not moves. */
  buttons?(state: Dealt, now: Moment): Action[];

  /** Every move, whether by tap, drag or key. To refuse it, reject with the reason as an Error. */
  onMove(deal: Deal, moves: string[], on?: string): Promise<unknown>;
  /** What may join these cards. Needed if `deal.picks` lets cards go together. */
  onPreview?(cards: string[]): Promise<Preview>;
  /** Rejects with why a card cannot be played, and never plays it. Without it, `onMove` is asked. */
  onWhyNot?(card: string): Promise<unknown>;
  /** Takes back a waiting card. Needed if `deal.waiting` can have any. */
  onWithdraw?(deal: Deal, card: string): Promise<unknown>;
  /** The board has caught up with the last state that it was given. */
  onSettled?(state: Dealt): void;
}

export interface OpenHands {
  /** Each seat's cards, or null to keep the hands of this deal closed. */
  of(deal: Deal): string[][] | null;
  layout(closed: Layout): Layout;
}

/** What is on show just now. It may be some states behind the last one given. */
export type Moment = Readonly<{
  deal: Deal;
  /** The seat at the bottom of the screen. */
  near: number;
  /** Whether events are being played out, with nothing to be asked until they end. */
  catchingUp: boolean;
  playable: readonly string[];
  /** Cards raised to go together. */
  picked: readonly string[];
  /** A card that is waiting for its target to be chosen. */
  aiming: string | null;
}>;

/**
 * Changes what the board shows or says. Each function is given what the board and the overlays
 * before it have made, and returns what is to be used instead.
 */
export interface Overlay {
  cards?(sprites: Sprite[], now: Moment): Sprite[];
  prompt?(prompt: Prompt, now: Moment): Prompt;
  buttons?(actions: Action[], now: Moment): Action[];
  refusal?(why: string, now: Moment): string;
  /** Asked of a card that is tapped or dropped. `true` leaves it in the hand; so does a refusal. */
  stops?(card: string, now: Moment): boolean | string;
  /** Told of each step as it begins to be played out. */
  onStep?(step: Step, now: Moment): void;
}

export interface Action {
  key: string;
  text: string;
  act(): void;
  /** Its classes, such as "gold" or "red". */
  look?: string;
  /** Shown instead of the text. */
  icon?: Icon;
  disabled?: boolean;
}

/**
 * Places that the page fills: among the bar's buttons, beside the player's own seat, and the panel
 * beside the table, which is shown only on a wide screen.
 */
export type Slot = "tools" | "seat" | "side";
