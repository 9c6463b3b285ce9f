/** Spreads a hand whose cards have big indices, in as many rows as make them biggest. */

/** @import { Layout } from "../types.js" */
import { range } from "../lib/dom.js";
import { TALL } from "./geometry.js";

/**
 * @param {{w: number, h: number}} index the part of each card that must show, in card widths
 * @param {number} front and how much of the front row
 * @returns {NonNullable<Layout["spread"]>}
 */
export const largeFan = (index, front) => (box, cards) => {
  const [{ rows, across, w }] = [1, 2, 3]
    .map((rows) => {
      const across = Math.max(1, Math.ceil(cards / rows));
      const widest = box.w / Math.max(3, 1 + (across - 1) * index.w);
      return { rows, across, w: Math.min(widest, box.h / (front + (rows - 1) * index.h + 0.1)) };
    })
    .sort((a, b) => b.w - a.w);
  const step = Math.min(w * 1.04, (box.w - w) / Math.max(1, across - 1));
  const top = box.y + Math.max(w * 0.1, box.h - w * (TALL + (rows - 1) * index.h));
  return range(cards).map((at) => {
    const row = Math.floor(at / across);
    const inRow = Math.min(across, cards - row * across);
    const x = box.x + box.w / 2 + ((at % across) - (inRow - 1) / 2) * step;
    const y = top + row * w * index.h;
    const h = row === rows - 1 ? Math.min(w * TALL, box.y + box.h - y) : w * index.h;
    const strip = { x: x - w / 2, y, w: at % across === inRow - 1 ? w : Math.min(w, step), h };
    return { rows, strip, spot: { x, y: y + (w * TALL) / 2, w } };
  });
};
