/** The puzzles that were solved in this browser. */

/** @import { Puzzle } from "./types.js" */
import { recall, remember } from "../lib/storage.js";

/** @type {() => Record<number, "clean" | "helped" | undefined>} "clean" is with no wrong move or help. */
export const solved = () => recall("puzzles", {});

/** @type {(number: number, clean: boolean) => void} */
export function noteSolved(number, clean) {
  remember("puzzles", { [number]: clean ? "clean" : "helped", ...solved() });
}

/**
 * The next of a grade that is yet to be solved, going round; or else of any grade.
 * @type {(puzzles: Puzzle[], grade: string, after?: number) => Puzzle | undefined}
 */
export function nextPuzzle(puzzles, grade, after = 0) {
  const done = solved();
  const left = [...puzzles.slice(after), ...puzzles.slice(0, after)].filter(
    ({ number }) => !done[number] && number !== after,
  );
  return left.find((puzzle) => puzzle.grade === grade) ?? left[0];
}
