/** A 160 by 120 picture for each game. */

import { foolsCap } from "./emblems.js";
import { letter } from "./glyphs.js";
import { ring, scroll, sparkle } from "./ornament.js";
import { curls, face, grin, torso } from "./people.js";
import {
  around,
  at,
  BLUE,
  BROWN,
  band,
  beads,
  CREAM,
  disc,
  faint,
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
} from "./svg.js";

/**
 * A card by its centre.
 * @type {(id: string, x: number, y: number, scale: number, turn?: number) => string}
 */
const card = (id, x, y, scale, turn = 0) =>
  at(
    `<rect x="-48" y="-65" width="101" height="140" rx="8" fill="${INK}" opacity=".3"/>` +
      at(use(id), -50, -70),
    x,
    y,
    scale,
    turn,
  );

/** @type {(fill: string) => string} */
const ground = (fill) => shape("M0 0H160V120H0Z", fill);

/** @type {(fill: string, x: number, y: number) => string} */
const rays = (fill, x, y) => at(around(14, shape("M0 0L-17-150H17Z", fill)), x, y);

/** @type {(fruit: string) => string} */
const garland = (fruit) => at(mirrored(at(scroll(GOLD, fruit), -79, 122, 1.05)), 80, 0);

/** @type {(x: number, y: number, scale: number) => string} */
const spruce = (x, y, scale) =>
  at(symmetric("M0 -50L8 -34L4 -35L13 -18L7 -20L18 0L0 0", "#1c1838"), x, y, scale);

const akulina = () => [
  ground("#3a2a66"),
  faint(0.15, disc(80, 56, 58, CREAM)),
  disc(80, 56, 48, "#fbe6a6"),
  at(sparkle(GOLD), 16, 18, 1.2),
  at(sparkle(CREAM), 30, 40, 0.6),
  at(sparkle(CREAM), 148, 14, 0.8),
  at(sparkle(GOLD), 34, 9, 0.6),
  spruce(10, 120, 1.5),
  spruce(30, 120, 1),
  spruce(152, 120, 1.4),
  at(use("figure-QS"), 78, 61, 1.8),
];

const nine = () => [
  ground("#17727a"),
  rays("#1d828a", 80, 62),
  garland(RED),
  card("8D", 30, 53, 0.44, -7),
  card("10D", 130, 53, 0.44, 7),
  card("9D", 80, 47, 0.54),
  at(
    beads(ring(21), GOLD, 7, 6.597) +
      disc(0, 0, 21, GOLD) +
      disc(0, 0, 19, RED) +
      at(letter("9", WHITE), -7.2, -12, 1.2),
    80,
    91,
  ),
];

/**
 * A sleeve reaching in from the left.
 * @type {(cloth: string) => string}
 */
const arm = (cloth) =>
  inked(
    shape(
      "M0-5Q5-7 9-10Q12-11 11-8L8-4.5L18-5Q20-3.5 18-2.2" +
        "Q20.5-.8 18 .6Q19.5 2.2 17 3.2Q17.5 5.5 14 5.7L0 5Z",
      "#fddcbb",
    ),
    line("M12-2H18M12 .7H18M12 3.2H17", BROWN, 0.5),
    shape("M-3-6.5L-34-12V12L-3 6.5Z", cloth),
    shape("M-5-7H1V7H-5Z", GOLD),
    beads("M-2-4.5V5", RED, 1.8, 3),
  );

const podkidnoy = () => [
  ground("#b32229"),
  rays("#c53430", 80, 86),
  garland(INK),
  card("7S", 70, 84, 0.42, -8),
  card("KS", 90, 86, 0.42, 10),
  card("7H", 48, 29, 0.31, -28),
  card("7C", 112, 29, 0.31, 28),
  at(mirrored(line("M8 16Q5 28 4 42M50 57Q46 68 38 74M43 58Q41 63 37 66", CREAM, 1.4)), 80, 0),
  at(arm(BLUE), 15, 47, 1.1, -22),
  at(`<g transform="scale(-1 1)">${arm(GREEN)}</g>`, 145, 45, 1.1, 22),
];

const prostoy = () => [
  ground("#eaa62c"),
  rays("#f3bb45", 56, 62),
  at(
    inked(
      torso(RED),
      symmetric("M0 17Q4 17 6 12.5L19 17L12.5 19.5L12 26L5 23L0 29", CREAM),
      pearls("M0 29v.1M12 26v.1M-12 26v.1", GOLD, 2.6),
      curls("#f6d787"),
      face(BLUE, BROWN, 0.9),
      grin(),
      foolsCap(),
    ),
    52,
    68,
    1.62,
  ),
  card("6C", 119, 60, 0.44, -6),
  card("AC", 128, 80, 0.44, 12),
];

/**
 * Faces right.
 * @type {(body: string, wing: string) => string}
 */
const rooster = (body, wing) =>
  inked(
    shape("M-8 2C-12-26-28-24-30-10C-24-18-17-12-12 6", GOLD),
    shape("M-8 4C-16-16-32-12-29 2C-25-7-18-3-11 8", GREEN),
    shape("M-8 6C-18-6-29 0-24 12C-22 5-17 5-9 10", RED),
    band("M-1 14V23l4 1M-1 23l-3 1M4 13L9 20l4-1", GOLD, 1.1),
    pearls("M5-22Q8-27 14-24", RED, 4, 3.4),
    shape("M14-20L21-17.5L14-15Z", GOLD),
    shape("M13-15C18-12 15-7 12.5-10Z", RED),
    shape("M-12 0Q1 2 3-12C3-26 17-25 14.5-15C12-8 19-3 15 7C10 19-12 19-12 0", body),
    shape("M3-11Q8-7 13.7-11L16-2L12-4L10 1L7-3L3 0L2-4L-1-3Z", GOLD),
    shape("M8 5C7 13-5 14-9 3Q0 6 3 2Q7 1 8 5", wing),
    beads("M-4 6.5Q1 11 5 6", WHITE, 1.2),
    disc(10.5, -18, 1.9, WHITE),
    disc(11, -18, 0.7, INK),
  );

const drunkard = () => [
  ground("#2a62a6"),
  rays("#3673ba", 80, 40),
  ...[0, 1, 2].flatMap((i) => [
    card("back", 22 + i, 98 - 2 * i, 0.3, 90),
    card("back", 138 - i, 98 - 2 * i, 0.3, 90),
  ]),
  card("AH", 65, 89, 0.35, -13),
  card("AS", 95, 89, 0.35, 13),
  at(rooster(WHITE, RED), 38, 48, 1.2, 4),
  at(`<g transform="scale(-1 1)">${rooster(INK, OCHRE)}</g>`, 122, 48, 1.2, -4),
  at(sparkle(GOLD), 80, 30, 3.2),
  at(sparkle(CREAM), 80, 30, 2, 45),
];

export const pictureParts = () =>
  Object.fromEntries(
    Object.entries({ akulina, nine, podkidnoy, prostoy, drunkard }).map(([name, draw]) => [
      `game-${name}`,
      draw().join(""),
    ]),
  );
