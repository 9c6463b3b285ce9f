/** The parts of docs/study.md that the pages read. */

import type { GameEvent, View } from "../protocol.js";

export interface Frame {
  view: View;
  hands: string[][] | null;
  events: GameEvent[];
  headline: string;
}

/** Who and what the frames are of. */
export type Lineup = { game: string; names: string[]; teams?: (number | null)[] };
export type FrameBatch = Lineup & {
  moves: number;
  first: number;
  frames: Frame[];
  record: string | null;
};

/** A finished deal's id, or a record file. */
export type Source = string | Blob;

export interface Note {
  number: number;
  seat: number;
  move: string;
  /** null where it was better not to add a card. */
  best: string | null;
  /** All that should have been played, where there is a loss. */
  better: string[];
  loss: number;
  exact: boolean;
  /** A bot made it for the person in that seat. */
  by_bot: boolean;
  /** It was made in the game that this one was played on from. */
  inherited: boolean;
  reason: string | null;
}

export interface SeatReview {
  seat: number;
  graph: number[];
  worst: number[];
  par: number;
  deal: number;
  lost: number;
  accuracy: number;
  /** Whether enough was at stake for the accuracy to say anything. */
  tested: boolean;
  /** Whether the record names the hand that it was dealt. */
  seen: boolean;
  unjudged: number;
  decisions: number;
  result: number | null;
}

export type Review = { notes: Note[]; seats: SeatReview[] };
export type Progress = { stage: string; done?: number; total?: number };

export interface Puzzle {
  number: number;
  grade: string;
  difficulty: number;
  rating: number;
  themes: string[];
}

export type Collection = { today: number; puzzles: Puzzle[]; themes: string[] };
export type Attempt = Puzzle & {
  game: string;
  status: "playing" | "solved" | "shown" | "loses" | "draws";
  names: string[];
  frames: Frame[];
};
