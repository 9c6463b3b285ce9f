/** Spreads a hand so that every corner index shows, in more rows if one is too tight. */

/** @import { Box, Spot } from "../types.js" */
import { range } from "../lib/dom.js";
import { TALL } from "./geometry.js";

// The height of a corner index in card widths, and the narrowest strip to tap in pixels.
const INDEX = 0.56;
const FINGER = 22;

/**
 * @param {Box} box the front row may run on below it
 * @param {number} count
 * @param {number} widest a card's width when one row is enough
 * @param {number} [front] how much of the front row must show, in card widths
 * @returns {{spot: Spot, strip: Box, rows: number}[]} `strip` is the part of the card to touch
 */
export function spread(box, count, widest, front = 1) {
  const { rows, w, step, perRow } = fit(box, count, widest, front);
  const top = rows === 1 ? box.y + w * 0.1 : box.y + box.h - w * (front + INDEX * (rows - 1));
  return range(count).map((index) => {
    const row = Math.floor(index / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const offset = (index % perRow) - (inRow - 1) / 2;
    const x = box.x + box.w / 2 + offset * step;
    const y = top + row * w * INDEX;
    const bend = rows === 1 ? (offset * step) / Math.max(box.w / 2, w * 3) : 0;
    const last = index % perRow === inRow - 1;
    return {
      rows,
      spot: { x, y: y + (w * TALL) / 2 + bend * bend * w * 0.12, w, angle: bend * 7 },
      strip: {
        x: x - w / 2,
        y,
        w: last ? w : step,
        h: row === rows - 1 ? Math.min(box.y + box.h - y, w * TALL) : w * INDEX,
      },
    };
  });
}

/**
 * Raises cards by so many card widths. The rows behind a raised card move up too, or it would
 * hide their indices.
 * @type {(spots: {spot: Spot, strip: Box}[], lifts: number[]) => Spot[]}
 */
export const raise = (spots, lifts) =>
  spots.map(({ spot, strip }, at) => {
    const room = Math.max(0, ...lifts.filter((_, other) => spots[other].strip.y > strip.y));
    return { ...spot, y: spot.y - (lifts[at] + room) * spot.w };
  });

/** @type {(box: Box, count: number, widest: number, front: number) => Record<string, number>} */
function fit(box, count, widest, front) {
  const tries = [1, 2, 3].flatMap((rows) =>
    (rows === 1 ? [1, 0.85] : [1]).map((scale) => {
      const w = Math.min(widest * scale, box.h / (front + INDEX * (rows - 1)));
      const perRow = Math.ceil(count / rows);
      const free = box.w - w * (rows === 1 ? 1.16 : 1);
      return { rows, w, perRow, step: Math.min(w * 0.74, free / Math.max(perRow - 1, 1)) };
    }),
  );
  const easy = tries.find(({ w, step }) => step >= Math.max(FINGER, w * 0.26));
  return easy ?? tries.reduce((best, next) => (next.step > best.step ? next : best));
}
