/** Boxes, grids and heaps of cards. Everything is in pixels of the board. */

/** @import { Box, Place, Spot, Sprite } from "../types.js" */
import { range } from "../lib/dom.js";

/** A card's height, for a width of one. */
export const TALL = 1.4;

/** The order in which things lie on one another; seats are drawn at 50. */
export const LAYER = { fan: 10, pack: 60, table: 100, hand: 200, shown: 300 };

/** @type {(least: number, value: number, most: number) => number} */
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** @type {(box: Box, w: number) => Spot} */
export const centre = (box, w) => ({ x: box.x + box.w / 2, y: box.y + box.h / 2, w });

/** @type {(spot: Spot) => Box} */
export const boxOf = ({ x, y, w }) => ({ x: x - w / 2, y: y - (w * TALL) / 2, w, h: w * TALL });

/** @type {(box: Box, top: number, right: number, bottom: number, left: number) => Box} */
export const inset = ({ x, y, w, h }, top, right, bottom, left) => ({
  x: x + left,
  y: y + top,
  w: w - left - right,
  h: h - top - bottom,
});

/** A number from -1 to 1 that looks random, and is the same at every redraw. */
export const wobble = (/** @type {number} */ n) => (Math.sin(n * 12.9898 + 1) * 43758.5) % 1;

/**
 * Centred rows of cells, with the cards as large as they can be.
 * @param {Box} box
 * @param {number} count
 * @param {{wide: number, tall: number, most: number, below?: number}} cell its size in card widths,
 *   the widest card wanted, and pixels kept free under each card
 * @returns {Spot[]}
 */
export function grid(box, count, { wide, tall, most, below = 0 }) {
  const fits = range(count).map((index) => {
    const rows = index + 1;
    const columns = Math.ceil(count / rows);
    const w = Math.min(most, box.w / columns / wide, (box.h / rows - below) / tall);
    return { rows, columns, w };
  });
  if (!fits.length) return [];
  const { rows, columns, w } = fits.reduce((best, fit) => (fit.w > best.w * 1.08 ? fit : best));
  const middle = centre(box, w);
  return range(count).map((index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: middle.x + ((index % columns) - (inRow - 1) / 2) * w * wide,
      y: middle.y + (row - (rows - 1) / 2) * (w * tall + below) - below / 2,
      w,
    };
  });
}

/** @type {(place: Place, index: number, spot: Spot, z: number) => Sprite} */
export const back = (place, index, spot, z) => ({
  ...spot,
  key: `${place}#${index}`,
  card: null,
  place,
  z: z + index,
});

/** @type {(place: Place, card: string, spot: Spot, z: number) => Sprite} */
export const face = (place, card, spot, z) => ({ ...spot, key: card, card, place, z });

/**
 * A squared-up pile, face down. A few backs stand for all its cards.
 * @type {(place: Place, count: number, spot: Spot, z?: number) => Sprite[]}
 */
export const pile = (place, count, spot, z = LAYER.pack) =>
  range(Math.min(count, 2 + Math.floor(count / 8), 6)).map((index) => {
    const lift = index * spot.w * 0.018;
    return back(place, index, { ...spot, x: spot.x - lift, y: spot.y - lift }, z);
  });
