/** The puzzles that a player has tried and solved, and the rating that follows from them. */

/** @import { Puzzle } from "./types.js" */
import { recall, remember } from "../lib/storage.js";
import { noteTraining, trained } from "../lib/training.js";

const FIRST_RATING = 1500;
const PROVISIONAL = 10;
/** Elo's K, after so many puzzles: large at first, to find the level soon. */
const stake = (/** @type {number} */ count) => Math.max(32, 320 / (count + 2));

/** @type {() => Record<number, "clean" | "helped" | undefined>} "clean" is with no wrong move or help. */
export const solved = () => recall("puzzles", {});

/** @returns {(number: number) => number | undefined} when each puzzle's first try ended, if it has */
function firstTries() {
  const [entries, done] = [trained(), solved()];
  // Earlier releases noted only what was solved, and not when.
  return (number) => entries[`puzzle.${number}`]?.[0] ?? (done[number] && 0);
}

/** @param {number} number */
export const wasTried = (number) => firstTries()(number) !== undefined;

/** The first try is over: by a wrong move, by a look at the solution, or by solving. */
export function noteTried(/** @type {number} */ number) {
  if (!wasTried(number)) noteTraining(`puzzle.${number}`);
}

/** @type {(number: number) => boolean} whether that was the first try */
export function noteSolved(number) {
  const clean = !wasTried(number);
  noteTried(number);
  remember("puzzles", { [number]: clean ? "clean" : "helped", ...solved() });
  return clean;
}

/**
 * Worked out afresh from the first tries, so devices that have the same tries agree.
 * @param {Puzzle[]} puzzles
 */
export function puzzleRating(puzzles) {
  const [when, done] = [firstTries(), solved()];
  const tried = puzzles.filter(({ number }) => when(number) !== undefined);
  tried.sort((a, b) => Number(when(a.number)) - Number(when(b.number)));
  /** @type {Map<number, number>} */
  const changes = new Map();
  let rating = FIRST_RATING;
  for (const { number, rating: theirs } of tried) {
    const expected = 1 / (1 + 10 ** ((theirs - rating) / 400));
    const change = Math.round(stake(changes.size) * (Number(done[number] === "clean") - expected));
    changes.set(number, change);
    rating += change;
  }
  return { rating, changes, count: tried.length, provisional: tried.length < PROVISIONAL };
}

/** @type {(puzzles: Puzzle[]) => Puzzle | undefined} The untried one nearest to the player's rating. */
export function puzzleAtLevel(puzzles) {
  const [when, { rating }] = [firstTries(), puzzleRating(puzzles)];
  const distance = (/** @type {Puzzle} */ puzzle) => Math.abs(puzzle.rating - rating);
  const untried = puzzles.filter(({ number }) => when(number) === undefined);
  return untried.sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * The next of a kind that is yet to be solved, going round.
 * @type {(puzzles: Puzzle[], wanted: (puzzle: Puzzle) => boolean, after?: number) => Puzzle | undefined}
 */
export function nextPuzzle(puzzles, wanted, after = 0) {
  const done = solved();
  return [...puzzles.slice(after), ...puzzles.slice(0, after)].find(
    (puzzle) => !done[puzzle.number] && puzzle.number !== after && wanted(puzzle),
  );
}
