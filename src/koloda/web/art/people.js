/**
 * What the figures share. The origin is between the eyes; a court card shows from
 * -25 to 40 across and from -29 down to the belt at 31.
 */

import {
  at,
  BROWN,
  band,
  beads,
  faint,
  flat,
  GOLD,
  INK,
  line,
  mirrored,
  pearls,
  RED,
  ROSE,
  SKIN,
  shape,
  symmetric,
  use,
  WHITE,
  WINE,
} from "./svg.js";

/** @type {(iris: string, gaze?: number) => string} */
export const eyes = (iris, gaze = 0.3) =>
  flat(mirrored(shape("M2-.4Q4.3-3.7 7.2-.7Q4.6 1.6 2-.4", WHITE))) +
  line(`M${gaze - 4.5}-.8h.01m9 0h.01`, iris, 2.7) +
  line(`M${gaze - 4.5}-.8h.01m9 0h.01`, INK, 1.4) +
  line(`M${gaze - 4}-1.3h.01m9 0h.01`, WHITE, 0.7) +
  mirrored(line("M1.9-.5Q4.3-3.8 7.5-.7", INK, 0.7));

export const head = () =>
  symmetric("M0 -12C7 -12 10 -8 10 -1C10 7 5 12.5 0 12.5", SKIN) +
  faint(0.75, line("M-6 4h.01m12 0h.01", ROSE, 4.6));

export const smile = () => line("M-3.2 7.2Q0 10 3.2 7.2", WINE, 0.9);

export const grin = () =>
  flat(
    symmetric("M0 7.3Q2 7.3 4.2 6.4Q3 10.2 0 10.2", "#b8392f"),
    symmetric("M0 7.6Q2 7.6 3.2 7.1Q2.4 8.7 0 8.7", WHITE),
  );

export const lips = () =>
  flat(symmetric("M0 7.2Q1 6.2 3.1 7.2Q1.8 9.7 0 9.6", RED)) +
  line("M-3.1 7.2Q0 8.7 3.1 7.2", WINE, 0.4);

/** @type {(iris: string, brows: string, weight?: number) => string} */
export const face = (iris, brows, weight = 0.7) =>
  head() +
  eyes(iris) +
  mirrored(line("M2.2-4.4Q5-6.2 7.7-4", brows, weight)) +
  line("M-1.4 3.9Q0 5.1 1.4 3.9", "#b5654a", 0.65);

/** @type {(fill: string) => string} */
export const moustache = (fill) => symmetric("M0 5.4C3 4 5 7.5 9 5C8 9.5 2.5 9 0 6.9", fill);

/** @type {(fill: string, half: string) => string} */
export const beard = (fill, half) =>
  symmetric(`M0 6Q8 8 10 0${half}`, fill) +
  faint(0.4, mirrored(line("M2 12q1.5 4 0 8M5.5 11q1.5 3 .2 6.5M8.5 8.5q1 2 .3 4.5", INK, 0.4))) +
  flat(symmetric("M0 7L2.6 7.8Q2 10.3 0 10.3", "#d9574f")) +
  moustache(fill);

/**
 * Hair behind the head, cut at the jaw.
 * @type {(fill: string) => string}
 */
export const bob = (fill) => symmetric("M0 -13Q12 -13 12.5 -2C15 4 14 10 8 9.5L0 9", fill);

/** @type {(fill: string) => string} */
export const curls = (fill) => mirrored(pearls("M9.5-7Q13.5-1 10.5 7.5", fill, 5, 3.6));

/** @type {(fill: string) => string} */
export const parting = (fill) => symmetric("M0 -13.5C8 -13.5 12 -8 10.3 1Q8.5 -7 0 -9.5", fill);

/** @type {(fill: string) => string} */
export const braid = (fill) =>
  pearls("M-10 6Q-14 16-12 32", fill, 4.8, 3.3) +
  faint(0.45, line("M-13.5 11l2 2 2-1.5M-14.6 17l2 2 2-1.7M-14.8 23l2.2 2 2-2", INK, 0.4));

/** @type {(d: string, fill: string, width?: number) => string} */
export const fur = (d, fill, width = 6) =>
  beads(d, INK, width + 1.1, width / 2.4) +
  beads(d, fill, width, width / 2.4) +
  line(d, fill === WHITE ? INK : "#b9835a", fill === WHITE ? 1.1 : 0.9, ".5 3.4");

/**
 * Neck, shoulders and embroidered sleeves.
 * @type {(cloth: string, thread?: string) => string}
 */
export const torso = (cloth, thread = GOLD) =>
  symmetric("M0 13L7 13C14 16 23 16 27 23Q29.5 28 30 33L0 33", cloth) +
  mirrored(line("M19 21Q17 26 17.5 33"), at(flat(use("grass", thread)), 22, 31, 0.6, 8)) +
  symmetric("M0 9L4.2 9L4.8 14Q3 17.5 0 17.5", SKIN);

/**
 * The broad jewelled collar of a tsar or tsaritsa.
 * @type {(gems: string, fill?: string) => string}
 */
export const mantle = (gems, fill = GOLD) =>
  symmetric("M0 17Q4 17 6 12.5L18 17Q14 28.5 0 28.5", fill) +
  pearls("M-17.5 17.5Q-13.5 28 0 28Q13.5 28 17.5 17.5", WHITE, 1.5) +
  pearls("M-12 18Q-8 23.3 0 23.3Q8 23.3 12.2 17.8", gems, 2.6, 6.75);

/**
 * A kaftan's standing collar and braid fastenings.
 * @type {(trim: string) => string}
 */
export const frogging = (trim) =>
  line("M0 17V33") +
  band("M-8 21H8M-7.5 25H7.5M-7 29H7", trim, 1.3) +
  pearls("M0 21V30", WHITE, 1.7, 4) +
  mirrored(shape("M0 18L5 11.5L10 10L9.5 16Z", trim));

/**
 * Something held upright at the figure's side.
 * @type {(thing: string, turn?: number) => string}
 */
export const holding = (thing, turn = 4) =>
  at(
    thing +
      shape("M-4.5 4H3L4.5 14H-7Z", GOLD) +
      beads("M-3.5 6.5H3", RED, 1.3) +
      shape("M-3-3.5H2.2C4.3-3 4.3 3.5 2 4H-3C-5.5 2-5.5-2-3-3.5", SKIN) +
      line("M0-1.5H3.4M0 .4H3.6M0 2.2H3.2", BROWN, 0.4),
    28.5,
    19,
    1,
    turn,
  );
