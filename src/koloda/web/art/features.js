/** Expressions and hair for the portraits, which are seen smaller than the court cards. */

import { BROWN, beads, disc, faint, flat, INK, line, mirrored, ROSE, shape, WHITE } from "./svg.js";

export const BLOND = "#f3c95f";
export const GINGER = "#d9702b";
export const RAVEN = "#3b3038";
export const GREY = "#f1eeea";

/** @type {(x: number, y: number, rx: number, ry: number, fill: string) => string} */
export const oval = (x, y, rx, ry, fill) =>
  `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;

/**
 * An eye with no white.
 * @type {(x: number, y: number, size?: number) => string}
 */
export const beadyEye = (x, y, size = 1.5) =>
  flat(oval(x, y, size, size * 1.15, INK), disc(x + size / 3, y - size / 2.4, size / 2.8, WHITE));

/** @type {(x: number, y: number, size?: number) => string} */
export const beadyEyes = (x, y, size) => beadyEye(-x, y, size) + beadyEye(x, y, size);

/**
 * @param {number} x of the right one
 * @param {number} y
 * @param {number} size
 * @param {{white?: string, across?: number, down?: number}} [gaze]
 */
export const wideEyes = (x, y, size, { white = WHITE, across = 0, down = 0 } = {}) =>
  [-x, x]
    .map((at) => disc(at, y, size, white) + beadyEye(at + across, y + down, size * 0.52))
    .join("");

/** @type {(x: number, y: number, size?: number) => string} */
export const cheeks = (x, y, size = 4.6) =>
  faint(0.75, line(`M${-x} ${y}h.01M${x} ${y}h.01`, ROSE, size));

/** @type {(d: string, colour?: string, width?: number) => string} */
export const brows = (d, colour = BROWN, width = 0.9) => mirrored(line(d, colour, width));

export const nose = () => line("M-1.4 3.9Q0 5.1 1.4 3.9", "#b5654a", 0.65);

export const freckles = () => mirrored(line("M4.4 3h.01M6 4.3h.01M7.2 2.7h.01", "#b5652a", 0.8));

export const laugh = () =>
  shape("M-4.6 6Q0 7.4 4.6 6Q3.8 11 0 11Q-3.8 11-4.6 6", "#8c1620") +
  flat(shape("M-3.9 6.6Q0 7.8 3.9 6.6L3.5 8Q0 8.9-3.5 8Z", WHITE), oval(0, 10, 1.8, 0.8, ROSE));

/**
 * A mass of curls or moss along a path, with one outline round it all.
 * @type {(d: string, fill: string, size: number) => string}
 */
export const fleece = (d, fill, size) =>
  beads(d, INK, size + 1.2, size * 0.68) + beads(d, fill, size, size * 0.68) + flat(shape(d, fill));

/** @type {(d: string) => string} */
export const strands = (d) => faint(0.35, line(d, INK, 0.45));
