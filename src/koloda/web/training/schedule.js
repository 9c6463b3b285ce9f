/** When each mistake comes back. Its entry has its step, the coach's move and the points lost. */

/** @import { Mistake, Reviewed, Task } from "./types.js" */
import { noteTraining, trained } from "../lib/training.js";

/** Days until it comes back, at each step. Past the last, it is learnt. */
const INTERVALS = [1, 3, 7, 21];
const LEARNT = INTERVALS.length;
const WITHDRAWN = LEARNT + 1;
const WORTH_REPEATING = 0.05;
const NEW_FROM_A_DEAL = 3;
const DAY = 86_400_000;

/** @param {Task} task */
const keyOf = ({ source, number }) => `mistake.${source}.${number}`;

/** Days change at the player's own midnight. */
const dayOf = (/** @type {Date} */ date) =>
  Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY;

/** @type {(entry: [number, ...any[]]) => number} */
const daysLeft = ([when, step]) =>
  dayOf(new Date(when * 1000)) + (INTERVALS[step] ?? Infinity) - dayOf(new Date());

/** @type {(task: Task, step: number) => void} */
const note = (task, step) =>
  noteTraining(keyOf(task), step, task.best, Math.round(task.loss * 100));

/** @type {(task: Task) => number} Infinity, once it is learnt. */
export function comesBackIn(task) {
  const entry = trained()[keyOf(task)];
  return entry ? daysLeft(entry) : Infinity;
}

/**
 * A miss starts it again. A find moves it on only once it is due, so neither a second go nor a
 * reload can hurry it.
 * @type {(task: Task, found: boolean) => void}
 */
export function noteAnswer(task, found) {
  if (typeof task.source !== "string") return;
  const entry = trained()[keyOf(task)];
  if (!found || !entry) note(task, 0);
  else if (daysLeft(entry) <= 0) note(task, entry[1] + 1);
}

/** For one whose deal is no longer kept. */
export function withdraw(/** @type {Task} */ task) {
  if (trained()[keyOf(task)]) note(task, WITHDRAWN);
}

/** @type {(source: Task["source"], mistakes: Mistake[]) => Task[]} The costliest first. */
export const tasksOf = (source, mistakes) =>
  mistakes
    .map(({ number, best, loss }) => ({ source, number, best, loss }))
    .sort((a, b) => b.loss - a.loss);

/** @param {Record<string, Reviewed>} findings */
export function schedule(findings) {
  const entries = trained();
  const begun = Object.entries(entries)
    .filter(([key]) => key.startsWith("mistake."))
    .map(([key, entry]) => {
      const [[, source, number], [, step, best, points]] = [key.split("."), entry];
      const task = { source, number: Number(number), best, loss: points / 100 };
      return { task, step, days: daysLeft(entry) };
    })
    .sort((a, b) => a.days - b.days);
  const later = begun.filter(({ days }) => days > 0 && days < Infinity);
  const fresh = Object.entries(findings)
    .flatMap(([deal, { mistakes }]) => tasksOf(deal, mistakes).slice(0, NEW_FROM_A_DEAL))
    .filter((task) => task.loss >= WORTH_REPEATING && !entries[keyOf(task)]);
  return {
    /** @type {Task[]} */
    due: begun.filter(({ days }) => days <= 0).map(({ task }) => task),
    fresh,
    /** @type {Task[]} */
    begun: begun.map(({ task }) => task),
    later: later.length,
    next: later.at(0)?.days,
    learnt: begun.filter(({ step }) => step === LEARNT).length,
  };
}
