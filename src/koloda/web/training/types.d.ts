/** The parts of docs/study.md that the training pages read. */

import type { Frame, Lineup, Source } from "../study/types.js";

export interface Mistake {
  number: number;
  move: string;
  best: string;
  loss: number;
  habit: string | null;
}

/** One seat's part in one deal. */
export type Reviewed = { game: string; decisions: number; mistakes: Mistake[] };

/** A mistake to try again. */
export type Task = { source: Source; number: number; best: string; loss: number };

export type Retry = Lineup & {
  frame: Frame;
  absent: string[];
  played: string;
  verdict: null | {
    grade: "best" | "good" | "played" | "weaker" | "unproved";
    exact: boolean;
    /** What goes with the review's move. */
    then: string[];
    reason: string | null;
  };
};

export interface Habit {
  game: string;
  name: string;
  title: string;
  advice: string;
  deals: number;
  of: number;
  lost: number;
  examples: (Mistake & { deal: string })[];
}

export type Habits = { least: number; habits: Habit[] };

export type Drill = Lineup & {
  level: number;
  levels: number;
  cards: string;
  trump: string;
  asked: string[];
  gone: string[];
  frames: Frame[];
};
