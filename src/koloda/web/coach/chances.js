/** Winning chances as whole percents. */

import { clamp } from "../board/geometry.js";

export const points = (/** @type {number} */ chances) => Math.round(100 * chances);

/** For chances that are not proved, and so must not be rounded to a certainty. */
export const estimate = (/** @type {number} */ chances) => clamp(1, points(chances), 99);
