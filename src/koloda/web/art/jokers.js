/** The two jokers: skomorokhs, the fairground's fools. One laughs by day, one is masked by night. */

import { cheeks, GINGER, laugh, RAVEN } from "./features.js";
import { ring } from "./ornament.js";
import { curls, eyes, face, head, holding, moustache, torso } from "./people.js";
import {
  at,
  BROWN,
  band,
  beads,
  CREAM,
  disc,
  flat,
  GOLD,
  INK,
  inked,
  line,
  mirrored,
  NAVY,
  OCHRE,
  pearls,
  RED,
  SKIN,
  STEEL,
  shape,
  symmetric,
  WHITE,
  WINE,
} from "./svg.js";

/** @type {(x: number, y: number) => string} */
const bell = (x, y) => disc(x, y, 2.2, GOLD) + line(`M${x - 1.5} ${y}h3m-1.5 0v2`, BROWN, 0.5);

/** @type {(sides: string, middle: string) => string} */
const cap = (sides, middle) =>
  symmetric("M0 -26Q7 -20 6.5 -9L0 -9", middle) +
  mirrored(
    shape("M1-10C5-25 23-28 22-10C18-18 12-15 10.6-6Z", sides),
    beads("M6-13C10-20 17-22 20-17", middle, 1.2, 2.8),
    bell(22, -8),
  ) +
  bell(0, -27) +
  band("M-10.4-7.4Q0-12 10.4-7.4", middle, 2.8) +
  beads("M-9-8Q0-11.4 9.4-7.8", sides, 1.5, 3);

/** @type {(cloth: string, collar: string) => string} A shirt of two colours, with a belled collar. */
const motley = (cloth, collar) =>
  torso(cloth, collar) +
  symmetric("M0 16L6 12L21 17L15 19.5L16.5 26L9.5 23L6.5 29L3 24L0 24", collar) +
  mirrored(shape("M6 12.4L15 19.5L9.5 23L3.4 15Z", cloth), disc(17, 26.6, 1.6, GOLD)) +
  symmetric("M0 16.4L3 24L0 29.5", cloth);

const puppet = () =>
  band("M0 9V-18", CREAM, 1.7) +
  line("M0-4V-18", RED, 1.7, "1 3.4") +
  symmetric("M0 -22L3 -22L7 -16L3 -17.5L0 -14", GOLD) +
  disc(0, -25, 4.6, SKIN) +
  line("M-1.8-25.6h.01M1.8-25.6h.01", INK, 1.1) +
  line("M-2-23.2Q0-21.2 2-23.2", WINE, 0.7) +
  shape("M-4.8-27Q-3-39 6-39Q2.6-35 4.8-27Q0-29.4-4.8-27", RED) +
  disc(6.6, -39.4, 1.6, GOLD);

const tambourine = () =>
  at(
    band("M-5 8Q-9 13-7 18M5 8Q9 12 8 16", NAVY, 1.1) +
      disc(0, 0, 9, OCHRE) +
      disc(0, 0, 7, CREAM) +
      pearls(ring(8.6), STEEL, 2.4, 6.754) +
      shape("M1.6-4.6A4.9 4.9 0 1 0 4.4 2.2A4.2 4.2 0 0 1 1.6-4.6", NAVY),
    0,
    -11.5,
  );

const red = () => [
  motley(RED, GOLD),
  curls(GINGER),
  face("#23794a", GINGER, 1),
  cheeks(6.4, 3.8, 5.2),
  laugh(),
  disc(0, 3.2, 1.9, RED),
  cap(RED, GOLD),
  holding(puppet()),
];

const black = () => [
  motley(RAVEN, WHITE),
  curls(RAVEN),
  head(),
  symmetric("M0 -3.4Q6 -6.6 12 -5Q10.4 3.4 4.6 2.8Q2 2.6 0 0.8", INK),
  flat(mirrored(shape("M1.7-.3Q4.3-4.4 7.7-.8Q4.6 2.2 1.7-.3", WHITE))),
  eyes(OCHRE, 0.9),
  line("M-3 8.6Q1 10.8 4 7.8", WINE, 0.9),
  at(moustache(RAVEN), 0, 0.6, 0.8),
  symmetric("M0 11L2.2 11Q2 14.5 0 17", RAVEN),
  cap(RAVEN, WHITE),
  holding(tambourine(), 0),
];

/** @type {(card: string) => string} The upper half of its card, as a court's figure is. */
export const jokerFigure = (card) => inked(...(card === "RJ" ? red : black)());
