/** Asks the server for mistakes, tries at them, and drills. */

/** @import { Source } from "../study/types.js" */
/** @import { Drill, Retry, Reviewed, Task } from "./types.js" */
import { ask, askAbout, json, withLayout } from "../study/api.js";

/** @type {(source: Source, seat: number, signal: AbortSignal) => Promise<Reviewed>} */
export const fetchMistakes = (source, seat, signal) =>
  json(askAbout("mistakes", source, { seat }, signal));

/** @type {(task: Task, tried: string, signal: AbortSignal) => Promise<Retry>} */
export const fetchRetry = ({ source, number, best }, tried, signal) =>
  withLayout(askAbout("retries", source, { move: number, best, try: tried }, signal));

/** @type {(level: number, seed: number, signal: AbortSignal) => Promise<Drill>} */
export const fetchDrill = (level, seed, signal) =>
  withLayout(ask("drill", { level, seed }, signal));
