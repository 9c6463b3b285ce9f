/** The sums of Nine for children. Each one's answer is the number of a card that can be laid. */

import { t } from "../../lib/i18n.js";

export const LEVELS = [1, 2, 3, 4, 5];
const LARGEST = 20;

/**
 * `first` plus or minus `second` is `total`, and one of the last two is asked for. With `second`
 * at 0 there is only a number to find.
 * @typedef {object} Sum
 * @property {number} level
 * @property {number} first
 * @property {number} second below zero to take away
 * @property {number} total
 * @property {boolean} missing whether it is `second` that is asked for
 */

/** @type {(from: number, to: number) => number[]} */
const span = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/**
 * @param {number} answer from 2 to 14
 * @param {number} step from the card's neighbour in its row: 1, -1, or 0 for a nine
 * @param {number} level
 * @returns {Sum[]} all that could be asked
 */
export function sumsFor(answer, step, level) {
  /** @type {(first: number, second: number) => Sum} */
  const sum = (first, second) => ({
    level,
    first,
    second,
    total: first + second,
    missing: level === 5,
  });
  const reaching = (/** @type {number[]} */ steps) => steps.map((by) => sum(answer - by, by));
  /** @param {Sum} sum */
  const crossesTen = ({ first, total }) =>
    Math.min(first, total) < 10 && Math.max(first, total) >= 10;
  const all = [
    reaching([step]),
    reaching([2, -2, 3, -3]),
    reaching([4, -4, 5, -5]),
    reaching([...span(2, 9), ...span(-9, -2)]).filter(crossesTen),
    span(2, 9).flatMap((other) => [sum(other, answer), sum(other + answer, -answer)]),
  ][level - 1];
  return all.filter(({ first, total }) => first > 0 && Math.max(first, total) <= LARGEST);
}

/** @param {Sum} sum */
export const answerTo = ({ second, total, missing }) => (missing ? Math.abs(second) : total);

/** @type {(sum: Sum, solved: boolean) => string} */
export function inFigures({ first, second, total, missing }, solved) {
  if (!second) return t("gentle.nine");
  const [by, is] = solved
    ? [Math.abs(second), total]
    : missing
      ? ["?", total]
      : [Math.abs(second), "?"];
  return `${first} ${second > 0 ? "+" : "−"} ${by} = ${is}`;
}

/** @param {Sum} sum */
const leftSide = ({ first, second }) =>
  t(second > 0 ? "gentle.plus" : "gentle.minus", { first, second: Math.abs(second) });

/** @param {Sum} sum */
export function question(sum) {
  const { level, first, second, total, missing } = sum;
  if (!second) return t("gentle.ask.nine");
  if (level === 1) return t(second > 0 ? "gentle.ask.more" : "gentle.ask.less", { number: first });
  if (missing) return t(second > 0 ? "gentle.ask.added" : "gentle.ask.taken", { first, total });
  return t("gentle.ask.sum", { sum: leftSide(sum) });
}

/** The sum with its answer, in words. */
export function fact(/** @type {Sum} */ sum) {
  const { level, first, second, total } = sum;
  if (!second) return t("gentle.is.nine");
  if (level > 1) return t("gentle.is", { sum: leftSide(sum), total });
  return t(second > 0 ? "gentle.is.more" : "gentle.is.less", { number: total, from: first });
}

/** How to work it out. */
export function method(/** @type {Sum} */ { first, second, total, missing }) {
  if (!second) return t("gentle.help.nine");
  if (missing) return t("gentle.help.steps", { first, total });
  return t(second > 0 ? "gentle.help.on" : "gentle.help.back", { first, second: Math.abs(second) });
}
