/** What `POST /api/real-cards` takes and gives: see docs/study.md. */

import type { Frame, Lineup } from "../study/types.js";
import type { Value } from "../types.js";

export interface Entry {
  steps: [number, string][];
  replaces?: number;
}

/** All that the page keeps. */
export interface Sitting {
  game: string;
  players: number;
  options: Record<string, Value>;
  dealer: number | null;
  hand: string[];
  trump: string | null;
  leader: number | null;
  shown: string | null;
  /** null until the game has begun. */
  entries: Entry[] | null;
  /** How many entries there were when a draw was left unnamed. */
  skipped: number | null;
  advising: boolean;
}

export interface DealFacts {
  deck: string[];
  size: number;
  trump: boolean;
  holds_trump: boolean;
  shows: boolean;
  dealer_matters: boolean;
  names: string[];
}

export interface Choice extends Entry {
  seat: number | null;
  move: string;
  card: string | null;
  text: string;
}

export interface Position extends Lineup {
  frame: Frame;
  deck: string[];
  known: string[][];
  unnamed: number;
  log: string[];
  record: string;
  choices: Choice[];
  refusals: Record<string, string>;
  drawing: { count: number; cards: string[] } | null;
}
