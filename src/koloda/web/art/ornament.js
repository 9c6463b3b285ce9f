/** Khokhloma motifs: berries, leaves, curls and the flowers and sprigs made of them. */

import {
  around,
  at,
  beads,
  CREAM,
  disc,
  flat,
  GOLD,
  INK,
  line,
  mirrored,
  RED,
  shape,
  use,
} from "./svg.js";

/**
 * A leaf growing up from the origin.
 * @type {(fill: string) => string}
 */
export const leaf = (fill) => shape("M0 0C-5-4-3-9 1-13C1-9 6-5 0 0", fill);

/**
 * Three blades of grass, the stroke that fills every gap.
 * @type {(fill: string) => string}
 */
export const grass = (fill) =>
  shape("M0 0C-2-5-1-10 3-13C2-8 0-5 0 0C2-5 5-8 9-8C6-5 2-4 0 0C-4-2-6-5-6-9C-3-7-1-4 0 0", fill);

/**
 * A bunch of rowan.
 * @type {(fill: string) => string}
 */
export const berries = (fill) => {
  const bunch = "M-4 0h.01M0 -1h.01M4 0h.01M-2 3.3h.01M2 3.3h.01M0 6.8h.01";
  return line(bunch, fill, 3.7) + at(line(bunch, CREAM, 1), -0.5, -0.6);
};

/** @type {(radius: number) => string} */
export const ring = (radius) =>
  `M0 ${-radius}a${radius} ${radius} 0 0 1 0 ${2 * radius}` +
  `a${radius} ${radius} 0 0 1 0 ${-2 * radius}`;

/**
 * A rosette of radius 10.
 * @type {(petals: string, heart: string) => string}
 */
export const flower = (petals, heart) =>
  beads(ring(7), petals, 6, 5.498) +
  flat(disc(0, 0, 7, petals), disc(0, 0, 4.6, heart), disc(0, 0, 1.5, CREAM)) +
  beads(ring(7.3), CREAM, 1.5, 5.733);

/**
 * A scroll rising from the origin and winding round berries.
 * @type {(stem: string, fruit: string) => string}
 */
export const scroll = (stem, fruit) =>
  flat(
    line("M0 0C0-12 4-27 16-27C28-27 29-9 18-8C12-8 9-12 10-16", stem, 1.3),
    at(leaf(stem), 3, -15, 0.8, -22),
    at(grass(stem), 12, -26, 0.8, 35),
    at(leaf(stem), 24, -22, 0.65, 95),
    at(grass(stem), 21, -9, 0.7, 205),
    at(leaf(stem), 0.5, -2, 0.65, 55),
    at(berries(fruit), 17, -19.5, 0.95, 20),
  );

/** @type {(fill: string) => string} */
export const sparkle = (fill) =>
  flat(shape("M0-4Q.6-.6 4 0Q.6 .6 0 4Q-.6 .6-4 0Q-.6-.6 0-4", fill));

/** The round centrepiece of the back. */
export const medallion = () =>
  flat(disc(0, 0, 22, GOLD), disc(0, 0, 20.5, INK)) +
  beads(ring(18.3), CREAM, 1.4, 3.194) +
  flat(around(8, at(leaf(GOLD), 0, -7, 0.75))) +
  at(beads(ring(14), RED, 3.2, 10.996), 0, 0, 1, 22.5) +
  at(use("rose"), 0, 0, 0.85);

export const ornamentParts = () => ({
  rose: flower(RED, GOLD),
  grass: grass("inherit"),
  scroll: scroll(GOLD, RED),
});

// For the games' pictures, which are 160 by 120.

/**
 * A card by its centre.
 * @type {(id: string, x: number, y: number, scale: number, turn?: number) => string}
 */
export const lyingCard = (id, x, y, scale, turn = 0) =>
  at(
    `<rect x="-48" y="-65" width="101" height="140" rx="8" fill="${INK}" opacity=".3"/>` +
      at(use(id), -50, -70),
    x,
    y,
    scale,
    turn,
  );

/** @type {(fill: string) => string} */
export const ground = (fill) => shape("M0 0H160V120H0Z", fill);

/** @type {(fill: string, x: number, y: number) => string} */
export const rays = (fill, x, y) => at(around(14, shape("M0 0L-17-150H17Z", fill)), x, y);

/** @type {(fruit: string) => string} */
export const garland = (fruit) => at(mirrored(at(scroll(GOLD, fruit), -79, 122, 1.05)), 80, 0);
