/** What each child at this browser has practised, and how hard their sums are to be. */

/** @import { Sum } from "./sums.js" */
import { recall, remember } from "../../lib/storage.js";
import { inFigures, LEVELS } from "./sums.js";

// The phrase `gentle.parents.grows.help` gives these in words.
const UP = { count: 7, among: 8 };
const DOWN = { count: 4, among: 6 };
const DAYS_KEPT = 7;
const MISSES_KEPT = 8;

/**
 * @typedef {{right: number, total: number}} Score of first tries
 * @typedef {object} Child
 * @property {string} name at a shared phone; otherwise empty
 * @property {number} level
 * @property {boolean} grows whether the level follows their answers
 * @property {boolean[]} lately whether each first try at this level was right
 * @property {Record<number, Score | undefined>} levels
 * @property {Record<string, Score>} days by the local date, oldest first
 * @property {{sum: string, said: number}[]} missed and not put right since, newest first
 */

/** @returns {Child[]} */
export const children = () => recall("practice", []);

/** @type {(name: string) => Child} */
export const childNamed = (name) =>
  children().find((child) => child.name === name) ?? {
    name,
    level: LEVELS[0],
    grows: true,
    lately: [],
    levels: {},
    days: {},
    missed: [],
  };

/** @type {(name: string, changes: Partial<Child>) => void} */
export function change(name, changes) {
  const [all, child] = [children(), { ...childNamed(name), ...changes }];
  const at = all.findIndex((other) => other.name === name);
  all[at < 0 ? all.length : at] = child;
  remember("practice", all);
}

/** @param {string} name */
export const forget = (name) =>
  remember(
    "practice",
    children().filter((child) => child.name !== name),
  );

/** @type {(score: Score | undefined, right: boolean) => Score} */
const scored = (score, right) => ({
  right: (score?.right ?? 0) + Number(right),
  total: (score?.total ?? 0) + 1,
});

/** @type {(child: Child, lately: boolean[]) => number} */
function levelAfter({ level, grows }, lately) {
  /** @type {(rule: typeof UP, right: boolean) => boolean} */
  const met = ({ count, among }, right) =>
    lately.slice(-among).filter((one) => one === right).length >= count;
  const next = level + (met(DOWN, false) ? -1 : met(UP, true) ? 1 : 0);
  return grows && LEVELS.includes(next) ? next : level;
}

/**
 * Notes a first try, and answers whether the sums now get harder.
 * @type {(name: string, sum: Sum, said: number, right: boolean) => boolean}
 */
export function noteTry(name, sum, said, right) {
  const child = childNamed(name);
  const lately = [...child.lately, right].slice(-UP.among);
  const level = levelAfter(child, lately);
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const today = local.toISOString().slice(0, 10);
  const days = Object.entries({ ...child.days, [today]: scored(child.days[today], right) });
  const written = inFigures(sum, true);
  const others = child.missed.filter((miss) => miss.sum !== written);
  change(name, {
    level,
    lately: level === child.level ? lately : [],
    levels: { ...child.levels, [sum.level]: scored(child.levels[sum.level], right) },
    days: Object.fromEntries(days.slice(-DAYS_KEPT)),
    missed: right ? others : [{ sum: written, said }, ...others].slice(0, MISSES_KEPT),
  });
  return level > child.level;
}
