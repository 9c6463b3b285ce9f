/** The twelve court figures, each the upper half of its card. */

import { berries, flower, leaf } from "./ornament.js";
import {
  beard,
  bob,
  braid,
  curls,
  eyes,
  face,
  frogging,
  fur,
  grin,
  head,
  holding,
  lips,
  mantle,
  moustache,
  parting,
  smile,
  torso,
} from "./people.js";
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
  NAVY,
  OCHRE,
  pearls,
  RED,
  ROSE,
  SKIN,
  STEEL,
  shape,
  symmetric,
  use,
  VIOLET,
  WHITE,
  WINE,
} from "./svg.js";

const BLOND = "#edc15e";
const GINGER = "#c9622a";
const RAVEN = "#3b3038";
const GREY = "#eeeae6";
// Diamonds dress to match their sign, which art.css turns blue in four colours.
const AMBER = "var(--art-diamond-robe)";

const earrings = () =>
  mirrored(pearls("M11-1V9", WHITE, 1.5), shape("M11 9l1.7 2.6L11 14l-1.7-2.4Z", GOLD));

const tsar = () => [
  torso(RED),
  mantle(GREEN),
  bob(GREY),
  face(BLUE, "#9b918b", 1.2),
  beard(GREY, "C15 10 10 21 0 26"),
  symmetric("M0 -24C6 -24 11 -19 11.5 -11L0 -11", GOLD),
  mirrored(line("M1-24Q4-19 4-12", OCHRE), disc(7.2, -16.5, 1.3, GREEN)),
  disc(0, -17.5, 1.9, RED),
  pearls("M0-25.5v.1", RED, 3),
  fur("M-11-9.5Q0-12.5 11.5-9.5", BROWN),
  holding(
    band("M0 9V-26", GOLD, 1.8) +
      pearls("M0-8V-25", GOLD, 3, 8) +
      symmetric("M0 -41Q1 -37 4.5 -34Q6 -28 0 -26", GOLD) +
      disc(0, -32, 2, RED),
  ),
];

const merchantKing = () => [
  torso(AMBER, CREAM),
  mantle(BLUE),
  curls(GINGER),
  face(GREEN, GINGER, 1.2),
  beard(GINGER, "C16 9 13 21 5 24Q2 23 0 20"),
  symmetric("M0 -23Q10 -23 11 -10L0 -10", WINE),
  symmetric("M0 -24.5L3.7 -15.5L8 -22.5L9.3 -14.5L15 -19.5L11 -7.5Q5 -9 0 -9", GOLD),
  pearls("M0-25.5v.1M8-23.3v.1M-8-23.3v.1M15.3-20v.1M-15.3-20v.1", WHITE, 2.3),
  pearls("M-8-11Q0-12.8 8.2-11", BLUE, 2, 4),
  holding(
    band("M0-14V-22M-2.5-19.5H2.5", GOLD, 1.4) +
      disc(0, -9, 6.8, BLUE) +
      band("M-6.3-9Q0-6.5 6.3-9M0-8V-15.3", GOLD, 1.6),
    0,
  ),
];

const forestKing = () => [
  torso(GREEN),
  mirrored(fur("M11 16Q15 22 10 33", WHITE, 8)),
  symmetric("M0 16L7 16L8 33L0 33", GOLD),
  bob(BROWN),
  face(BROWN, BROWN, 1.3),
  beard("#96603a", "C16 11 12 23 0 23"),
  symmetric("M0 -23Q4 -23 9 -20L10 -10L0 -10", GREEN),
  symmetric("M0 -28Q6 -23 2.5 -17Q5 -14 7 -18Q7 -24 13.5 -24Q15.5 -18 11 -10L0 -10", GOLD),
  pearls("M0-21.5v.1M10.7-19.5v.1M-10.7-19.5v.1", RED, 2.3),
  fur("M-10.5-9.5Q0-12 11-9.5", WHITE, 5),
  holding(
    band("M0 9V-30C0-41-10-39-8.5-33Q-7-30-4.5-32.5", OCHRE, 2) +
      at(leaf(GREEN), 1, -26, 0.8, 25) +
      at(leaf(GREEN), -1, -17, 0.7, -40) +
      at(berries(RED), 3.5, -22, 0.65),
  ),
];

const warriorKing = () => [
  torso(NAVY, STEEL),
  mantle(RED, STEEL),
  bob(RAVEN),
  face("#587a8c", RAVEN, 1.3),
  beard("#54484f", "C12 12 5 19 0 29"),
  symmetric("M0 -28.5L3 -16L6.5 -26L8 -15L13.5 -23L11 -7.5Q5 -9 0 -9", GOLD),
  band("M-10.3-9.5Q0-11.7 10.3-9.5", NAVY, 2.6),
  beads("M-9-9.8Q0-11.6 9.5-9.8", WHITE, 1.3, 3),
  symmetric("M0 -19.5L1.6 -16L0 -13", RED),
  holding(
    symmetric("M0 -44L2.8 -38L2.8 -6L0 -6", STEEL) +
      line("M0-38V-8", WHITE, 0.9) +
      band("M-7-7.5Q0-3.5 7-7.5", GOLD, 2),
    2,
  ),
];

const beauty = () => [
  symmetric("M0 -8L15 -4Q17 10 23 20L0 20", WHITE),
  symmetric("M0 -27C14 -27 23 -14 17.5 -1L9 3L0 3", RED),
  pearls("M-17.5-1C-23-14-14-27 0-27C14-27 23-14 17.5-1", WHITE, 1.9),
  mirrored(
    at(flat(use("grass", GOLD)), 7, -13, 0.75, 25),
    at(flat(use("grass", GOLD)), 11.5, -5, 0.55, 55),
  ),
  at(flower(GOLD, GREEN), 0, -19.5, 0.45),
  torso(WHITE, RED),
  symmetric("M0 23L8 23L8 14L12 15L14 33L0 33", RED),
  band("M-12 24H12", GOLD, 2.2),
  pearls("M-6 14.5Q0 24 6 14.5", RED),
  braid(BLOND),
  face(BLUE, "#a86f2c"),
  lips(),
  parting(BLOND),
  pearls("M-11-4C-10-16 10-16 11-4", GOLD, 1.6),
  earrings(),
  holding(
    band("M0 8Q-2-8 0-20", GREEN, 1) +
      at(leaf(GREEN), -1, -7, 0.75, 45) +
      at(leaf(GREEN), -1, -10, 0.6, -50) +
      at(use("rose"), 0, -24, 0.75),
  ),
];

const princess = () => [
  symmetric("M0 -10L12 -6C17 4 14 10 19 18L0 20", GINGER),
  symmetric("M0 -29C4 -22 19 -21 18.5 -9Q18 -3 10 1L0 1", GOLD),
  symmetric("M0 -24.5C4 -19 15.5 -18 15 -9Q14 -5 9 -3L0 -3", AMBER),
  beads("M-12.5-8C-13-16-4-17 0-21C4-17 13-16 12.5-8", WHITE, 1.7),
  torso(AMBER, CREAM),
  mantle(RED, CREAM),
  face(GREEN, "#8c4420"),
  lips(),
  parting(GINGER),
  pearls("M-10-6Q0-17 10-6", WHITE, 1.6),
  symmetric("M0 -17L2.6 -12.5L0 -8", BLUE),
  earrings(),
  holding(
    symmetric("M0 -42Q2 -37 5 -35L6 -37Q10 -29 6 -22L8.5 -23Q7 -16 3.5 -14L6 -14Q4 -9 0 -7", RED) +
      flat(
        symmetric("M0 -37C8 -29 5 -22 0 -12", GOLD),
        symmetric("M0 -32.5C4 -28 3.5 -24 0 -23", BLUE),
      ) +
      line("M0 8V-21", OCHRE, 1),
  ),
];

const forestQueen = () => [
  symmetric("M0 -8L14 -8Q16 8 23 20L0 20", "#f7d9a0"),
  symmetric(
    "M0 -27Q4 -26 5.5 -21.5Q10 -26 14 -24Q16 -20 15 -16Q20 -16 21 -12Q18 -4 10 1L0 1",
    GREEN,
  ),
  line(
    "M-18-11Q-15-14-12-13Q-13-19-12-21.5Q-8-21-5-18Q-3-22 0-24" +
      "Q3-22 5-18Q8-21 12-21.5Q13-19 12-13Q15-14 18-11",
    GOLD,
    1,
  ),
  pearls("M0-18.5v.1M9-16.5v.1M-9-16.5v.1M14-9v.1M-14-9v.1", RED, 2.4),
  torso(GREEN),
  symmetric("M0 18Q4 17 5.5 13L9 14L5 33L0 33", GOLD),
  pearls("M-7 14Q0 23 7 14M-9.5 15Q0 31 9.5 15", RED),
  mirrored(braid(BROWN)),
  face(BROWN, RAVEN),
  lips(),
  parting(BROWN),
  pearls("M-10.5-5Q-8-13 0-13Q8-13 10.5-5M-8-8Q0-11.5 8-8", WHITE, 1.5),
  holding(
    band("M0 8Q-2-10 1-28", BROWN, 0.9) +
      at(leaf(GREEN), 1, -27, 0.9, 5) +
      at(leaf(GREEN), 0, -25, 0.8, -50) +
      at(leaf(GREEN), -1, -6, 0.7, 50) +
      at(berries(RED), 2, -22, 1.15),
  ),
];

const cat = () =>
  shape("M-5 14Q-7 5-3 2H3Q7 5 6 14Z", INK) +
  symmetric("M0 -4L2 -4L5.5 -8L5.8 -1Q6 4.5 0 4.5", INK) +
  flat(
    mirrored(shape("M1-.3Q2.5-2.8 4.5-1.2Q3.3 1.2 1-.3", GOLD)),
    shape("M-.9 1.4H.9L0 2.5Z", ROSE),
  ) +
  line("M2.7-1.5v1.3M-2.7-1.5v1.3", INK, 0.7) +
  line("M-3 5.3Q0 6.8 3 5.3", RED, 1.1);

// Akulina wears the headscarf that the loser of her game has to put on.
const witch = () => [
  mirrored(shape("M9-6Q17-4 19 3Q16 1 15.5 2Q19 8 18 14Q16 11 14.5 11Q15 16 11 19L5 10Z", GREY)),
  torso("#8266b0"),
  symmetric("M0 21Q4 18 5.5 12.5L21 18Q13 28 0 33", NAVY),
  mirrored(line("M19 19Q12 26.5 1 31", GOLD, 1), at(flower(RED, GOLD), 10.5, 20, 0.28)),
  pearls("M-6 14Q0 25 6 14", GOLD),
  mirrored(shape("M1-17C0-24 6-28 13-27.5C10-25 11-18 1-17", VIOLET)),
  symmetric("M0 -19C10 -19 14.5 -10 12.5 0L9 5L0 5", VIOLET),
  mirrored(line("M11.3 4.1a2.4 2.4 0 1 0 .01 0", GOLD, 1.1)),
  head(),
  eyes("#4c9a3c", 0.9),
  line("M-8-3.8Q-5-5.4-2-3.8M2-4.4Q5-8.3 8.3-4.8", RAVEN, 1.1),
  shape("M.6-.5Q4.8 2 4.2 5.8Q2 4.3-1.2 4.8", SKIN),
  shape("M-4.6 6.6Q0 9 5.4 6.5Q3 10.3 0 10.1Q-3 9.8-4.6 6.6", WINE),
  flat(shape("M-2.4 7.6l2 .4-.2 1.5h-1.6Z", WHITE), disc(-6.5, 3.8, 0.6, BROWN)),
  shape("M-10.3 0Q-11-12 0-12.5Q11-12 10.3 0Q9.5-8 2-9.5Q-3-6-7-7Q-9.5-4-10.3 0", GREY),
  band("M-11.3-4Q-9-12.5 0-12.5Q9-12.5 11.3-4", VIOLET, 2.6),
  beads("M-11-6Q-8-15.5 0-15Q8-15.5 11-6M4-21L9-25M-4-21L-9-25", GOLD, 1.4, 3.7),
  disc(0, -18.5, 2.5, VIOLET),
  at(cat(), -19.5, 18.5, 0.92),
  holding(
    band("M0 9V-20", BROWN, 1.8) +
      shape("M-2.5-19Q-8-28-7-40L-4-37L-2.5-42L0-38L3-42L4-37L7.5-39Q8-28 2.5-19Z", GOLD) +
      line("M-1.5-22L-4-35M0-22V-36M1.5-22L4-35", BROWN, 0.45) +
      band("M-2.7-21H2.7", RED, 1.8),
  ),
];

const tsarevich = () => [
  torso(RED),
  frogging(GOLD),
  curls(BLOND),
  face(BLUE, "#a86f2c", 0.9),
  smile(),
  pearls("M-7-7.5H8", BLOND, 3.6, 3.5),
  shape("M-10-11C-10-22-2-27 7-24Q15-21 16-13Q12-14 10-17L10-11Z", RED),
  shape("M-6-13C-15-16-17-23-15-28C-8-26-5-20-6-13", WHITE),
  fur("M-10.5-10Q0-13.5 11-10", BROWN, 5),
  disc(-6, -12, 2, GOLD),
  holding(
    band("M0 9V-32", OCHRE, 1.1) +
      symmetric("M0 -42L3.8 -31L0 -33", GOLD) +
      symmetric("M0 -13L3.6 -10L3.6 -4L0 -7", RED),
  ),
];

const musician = () => [
  torso(AMBER, CREAM),
  band("M-5.5 13.5Q0 18.5 5.5 13.5M-4 17V29", CREAM, 3),
  beads("M-5.5 13.5Q0 18.5 5.5 13.5M-4 19V29", RED, 1.4),
  curls(GINGER),
  face(GREEN, GINGER, 0.9),
  beads("M-7 3l3 .8M4.5 3.8l3-.8", GINGER, 0.6, 1.4),
  grin(),
  pearls("M-8-6.5L-2-8", GINGER, 4, 3),
  at(
    symmetric("M0 -23Q12 -23 14.5 -18Q13 -15 10.5 -14L0 -14", NAVY) +
      symmetric("M0 -15.5L10.5 -14.5L10.5 -9.5L0 -10", RED) +
      symmetric("M0 -11.5Q7 -11.5 11 -9.5Q6 -6.5 0 -7", INK) +
      at(flower(GOLD, RED), -10, -14.5, 0.45),
    0,
    0,
    1,
    6,
  ),
  at(
    shape("M-1.4-36H1.4V-6H-1.4Z", BROWN) +
      shape("M-2-35V-43L2.5-45V-35Z", GOLD) +
      beads("M-3-41v5M3.5-42v5", INK, 1.3, 3.5) +
      symmetric("M0 -12L1.4 -12L13 7Q6 9 0 9", GOLD) +
      disc(0, -2, 2.2, BROWN) +
      mirrored(flat(at(leaf(RED), 4, 6, 0.45, 65))) +
      line("M-.5-35V5M.5-35V5", CREAM, 0.25) +
      line("M-2.5 5h5", INK, 1),
    21,
    22,
    1,
    15,
  ),
];

const guardsman = () => [
  torso(GREEN),
  frogging(RED),
  bob(BROWN),
  face(BROWN, BROWN, 1),
  at(smile(), 0, 2.5, 0.8),
  moustache(BROWN),
  shape("M9-12C10-24 2-29-6-26Q-14-23-17-15Q-12-15-9-19V-12Z", GREEN),
  disc(-17, -13.5, 2, GOLD),
  fur("M-9.5-11.5Q0-13.5 10-11.5", "#54403a", 8.5),
  holding(
    band("M0 9V-36", BROWN, 1.7) +
      shape("M1-33Q4-37 2-44C12-36 11-21 1-12Q4-21 1-27Z", STEEL) +
      beads("M4.5-34V-23", INK, 0.8, 2.5),
    0,
  ),
];

const knight = () => [
  torso(STEEL, NAVY),
  symmetric("M0 -10L12 -9Q15 4 14 14Q8 21 0 21", "#93a5b4"),
  mirrored(beads("M12-5Q14 14 7 17L0 19M10.5 6Q9 14 0 16M12 21L2 25M13 25L2 29", NAVY, 0.9, 1.9)),
  shape("M-13 15Q-23 16-27 23L-30 33H-2Q-4 24 6 20Q-6 21-13 15", BLUE),
  line("M-20 21Q-12 26-3 23M-24 26Q-16 31-7 28", NAVY),
  disc(5, 21, 2.8, GOLD),
  face("#587a8c", RAVEN, 1),
  smile(),
  symmetric("M0 -29C1.5 -20 12 -21 12 -8L0 -8", STEEL),
  line("M-2-22Q-8-18-8.5-13", WHITE, 1.1),
  band("M-11.3-8.5Q0-10.5 11.3-8.5", GOLD, 2.8),
  symmetric("M0 -17L2.5 -11L0 -5.5", GOLD),
  beads("M-9.5-8.8Q0-10.4 10-8.8", RED, 1.2, 3.17),
  holding(
    shape("M0-31Q-7-34-16-30L-10-27L-14-22Q-7-25 0-22Z", RED) +
      band("M0 9V-33", BROWN, 1.6) +
      symmetric("M0 -45Q1 -41 3.2 -36L0 -31", STEEL),
  ),
];

const FIGURES = {
  KH: tsar,
  KD: merchantKing,
  KC: forestKing,
  KS: warriorKing,
  QH: beauty,
  QD: princess,
  QC: forestQueen,
  QS: witch,
  JH: tsarevich,
  JD: musician,
  JC: guardsman,
  JS: knight,
};

export const courtParts = () =>
  Object.fromEntries(
    Object.entries(FIGURES).map(([card, draw]) => [`figure-${card}`, inked(...draw())]),
  );
