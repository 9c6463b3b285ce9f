/** Small standalone pictures, each in a 64 by 64 box. */

import { leaf, sparkle } from "./ornament.js";
import { face, lips, parting } from "./people.js";
import {
  at,
  BLUE,
  BROWN,
  band,
  beads,
  CREAM,
  disc,
  flat,
  GOLD,
  GREEN,
  INK,
  inked,
  line,
  mirrored,
  OCHRE,
  pearls,
  RED,
  shape,
  symmetric,
  use,
  WHITE,
  WINE,
} from "./svg.js";

/** Sits on a head drawn by people.js. */
export const foolsCap = () =>
  symmetric("M0 -35Q2 -26 7 -18L6 -9L0 -9", GOLD) +
  shape("M0-9C0-26-16-33-22-16Q-13-22-11-8Z", RED) +
  shape("M0-9C0-26 16-33 22-16Q13-22 11-8Z", BLUE) +
  mirrored(beads("M5-15Q9-25 16-22", CREAM, 1.2, 3), disc(22, -14, 2.7, GOLD), line("M22-13.5v2")) +
  disc(0, -35, 2.7, RED) +
  band("M-10.5-8.5Q0-11.5 10.5-8.5", CREAM, 4) +
  beads("M-9-8.9Q0-11.2 9.5-8.9", RED, 1.9, 3.63);

const logo = () =>
  `<rect width="64" height="64" rx="14" fill="${RED}"/>` +
  at(`<rect x="-15" y="-22" width="30" height="44" rx="4" fill="${GOLD}"/>`, 24, 32, 1, -15) +
  at(
    `<rect x="-17" y="-24" width="34" height="48" rx="4" fill="${WHITE}" ` +
      `stroke="${WINE}" stroke-width="1.5"/>` +
      at(use("S", INK), 0, 0, 1.55) +
      mirrored(at(leaf(GOLD), 0.5, 6, 0.65, 62)) +
      at(leaf(GOLD), 0, 2, 0.75) +
      disc(0, 4, 2.4, RED),
    37,
    33,
    1,
    9,
  );

const epaulette = () =>
  at(
    inked(
      band(
        "M-14 9V23M14 9V23M-10.5 12V26M10.5 12V26M-7 14V28M7 14V28M-3.5 15V29M3.5 15V29M0 15V29.5",
        GOLD,
        2.4,
      ),
      symmetric("M0 -28L8.5 -23L8.5 -7C20 0 17 17 0 17", GOLD),
      symmetric("M0 -24.5L5.5 -21.5L5.5 -5C15 0 13 13 0 13", RED),
      pearls("M-10-5C-19 3-14 16 0 16C14 16 19 3 10-5", GOLD, 2.6, 2.9),
      disc(0, -18.5, 2.6, GOLD),
      line("M0-13V-6", GOLD, 1.5),
      at(sparkle(CREAM), 0, 4, 1.7),
    ),
    32,
    31,
    1,
    20,
  );

const matryoshka = () =>
  at(
    inked(
      symmetric("M0 -17C11 -17 15.5 -8 14.5 3C14 10 21 15 21 27Q21 38 14 43L0 43", RED),
      symmetric("M0 15C9 15 14.5 21 14.5 28Q14.5 40 0 40", CREAM),
      mirrored(flat(at(leaf(GREEN), 3, 33, 0.8, 70), at(leaf(OCHRE), 4, 29, 0.65, 40))),
      at(use("rose"), 0, 30, 0.65),
      symmetric("M0 -17C11 -17 15.5 -8 14.5 3Q14.5 8 16.5 12Q8 17 0 16", GOLD),
      beads("M-11 10Q-15-14 0-14.5Q15-14 11 10", RED, 1.5, 3.5),
      mirrored(shape("M0 15Q7 15 8 22Q1 22 0 15", GOLD)),
      at(face(BLUE, BROWN) + lips() + parting(BROWN), 0, 0.5, 0.95),
      disc(0, 15.5, 2, GOLD),
    ),
    32,
    18.7,
    1.03,
  );

export const emblemParts = () => ({
  "emblem-logo": logo(),
  "emblem-cap": at(inked(foolsCap()), 32, 59, 1.24),
  "emblem-epaulette": epaulette(),
  "emblem-bot": matryoshka(),
});
