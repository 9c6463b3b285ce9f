/** The bots, out of the fairy tales, in the order of the catalogue. */

import {
  BLOND,
  beadyEye,
  beadyEyes,
  brows,
  cheeks,
  fleece,
  freckles,
  GINGER,
  GREY,
  laugh,
  nose,
  oval,
  RAVEN,
  strands,
  wideEyes,
} from "./features.js";
import { flower, leaf, sparkle } from "./ornament.js";
import {
  beard,
  bob,
  braid,
  eyes,
  face,
  frogging,
  fur,
  head,
  lips,
  mantle,
  moustache,
  parting,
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
  use,
  WHITE,
  WINE,
} from "./svg.js";

const MOSS = "#5f9e3c";
const BARK = "#c8935a";
const BONE = "#ece9d8";
const MARSH = "#bcd98f";
const SCALES = "#4aa551";
const ICE = "#bfe4f7";

const yaga = () => [
  torso("#6d8a4b", CREAM),
  symmetric("M0 24Q5 19 6 12L21 17Q15 29 0 33", BROWN),
  pearls("M-7 15Q0 25 7 15", CREAM, 2.2),
  mirrored(shape("M9-7Q17-7 20-1L16-2Q21 3 20 9L16.5 5Q18 12 15 16L13.5 11Q12 16 8 17L5 8Z", GREY)),
  mirrored(shape("M0-16C1-23 8-26 14-23C11-20 10-14 0-16", RED), flat(disc(7, -20.5, 1.1, WHITE))),
  symmetric("M0 -12C8 -12 11 -7 10.5 0C10.5 6 6 9 4 13Q3 15.5 0 15.5", "#f5cfa6"),
  cheeks(6.8, 4),
  wideEyes(4.6, -1.6, 2.8, { across: 0.6 }),
  line("M-8.4-4.6L-2.2-4M2.2-5Q5-8.4 8.4-5.6", RAVEN, 1.3),
  shape("M-6.4 6.6Q0 10 6.6 6.2Q4.6 12 0 12Q-4.4 11.6-6.4 6.6", WINE),
  flat(shape("M-4 7.8l2.4.6-.2 2.4-2.1-.5Z", WHITE)),
  shape("M-.4-1.5C4 0 8.4 3 7 8.6Q4.4 5.6 1.6 5.8Q-2.4 6.4-2 3.6", "#f2b98f"),
  disc(4, 1.7, 0.9, "#a8623c"),
  shape("M-11.6-2C-14-13-7-17.5 0-17.5S14-13 11.6-2Q9-9.5 0-9.5T-11.6-2", RED),
  beads("M-10-9Q-7-14.4 0-13.8Q7-14.4 10.5-8.4", WHITE, 2, 4.7),
  disc(0, -17.6, 2.3, RED),
];

const leshy = () => [
  torso("#7a5534", MOSS),
  mirrored(
    band("M6-10Q11-15 11.5-26M10.4-17L17-20.5L20-27M11-21L6.5-26", BROWN, 1.9),
    at(leaf(GREEN), 16, -19.5, 0.62, 85),
    at(leaf(MOSS), 11.5, -25, 0.6, 10),
    shape("M9-3L17-6Q16 2 9.5 4Z", BARK),
  ),
  symmetric("M0 -12C7 -12 10.5 -8 10.5 -1C10.5 7 5 12.5 0 12.5", BARK),
  fleece("M-10 5Q-12 18 0 26Q12 18 10 5Q0 13-10 5", MOSS, 6),
  strands("M-7 14l1.5 3 1.5-2M3 15l1.5 3 1.5-2.4M-2 20l1.6 3 1.6-2.6"),
  fleece("M-9.5-8Q0-18 9.5-8Q0-13-9.5-8", MOSS, 5.4),
  wideEyes(4.7, -1.2, 2.8, { white: "#ffe680" }),
  mirrored(at(leaf(GREEN), 1.4, -4.4, 0.66, 72)),
  shape("M-3.4 8.6Q0 9.6 3.4 8.6Q2.6 12.4 0 12.4T-3.4 8.6", WINE),
  moustache("#3f7d35"),
  shape("M-1.3-.5L-2.8 4.4Q0 7.4 2.8 4.4L1.3-.5", "#b0733f"),
  at(
    shape("M-1.5 0L-2 5H2L1.5 0Z", CREAM) +
      shape("M-6 .5C-6-6.5 6-6.5 6 .5Q0 2-6 .5", RED) +
      line("M-3-1.2h.01M.2-2.8h.01M3-.8h.01", WHITE, 1.5),
    -1,
    -17.5,
    0.95,
    -10,
  ),
];

const vasilisa = () => [
  symmetric("M0 -8L15 -4Q17 10 23 20L0 20", WHITE),
  symmetric("M0 -27C5 -20 22 -19 17 -1L9 3L0 3", BLUE),
  pearls("M-17-1C-22-19-5-20 0-27C5-20 22-19 17-1", WHITE, 1.9),
  mirrored(at(flat(use("grass", GOLD)), 9.5, -8, 0.62, 42)),
  at(flower(GOLD, RED), 0, -18, 0.4),
  torso(WHITE, BLUE),
  symmetric("M0 23L8 23L8 14L12 15L14 33L0 33", BLUE),
  band("M-12 24H12", GOLD, 2.2),
  pearls("M-6 14.5Q0 22 6 14.5", RED),
  braid(BLOND),
  face(BLUE, BROWN),
  mirrored(line("M7.2-.9l1.3-1M6.2-1.7l1-1.1", INK, 0.5)),
  lips(),
  parting(BLOND),
  pearls("M-10-7Q0-17 10.3-6.7", WHITE, 1.6),
  mirrored(pearls("M12 0V8", WHITE, 1.5), disc(12, 9.6, 1.4, RED)),
];

const koschei = () => [
  symmetric("M0 2L10 2L20 -5Q20 9 14 18L0 20", WINE),
  torso(RAVEN, STEEL),
  symmetric("M0 9L5 9L7 15L0 21", RAVEN),
  mirrored(band("M2 23Q7 24 11 21M2 27Q7 28 11 25", BONE, 1.1), shape("M15 17L23 9L24 20Z", STEEL)),
  mirrored(shape("M9-3L14.5-7Q14 1 9 3Z", BONE)),
  symmetric("M0 -13C8 -13 11 -8 10.4 -1Q10.6 4 7 6L5.6 12Q4 15.4 0 15.4", BONE),
  mirrored(
    flat(shape("M1.4-1.6L8.6-4.6Q9.6 2.4 5 2.4Q1.8 2.2 1.4-1.6", "#43304f")),
    line("M4.9-.4h.01", "#9dff6e", 3),
    line("M4.9-1.2v1.6", INK, 0.9),
    line("M1.2-2L9-5.4", INK, 1.2),
    line("M8.2 4.2Q6 4.2 5.2 5.6", "#8d8a7c", 0.6),
  ),
  flat(symmetric("M0 2.2L1.5 5.2L0 4.8", INK)),
  shape("M-5 7Q0 9 5.2 6.4Q4 11.4 0 11.4T-5 7", WHITE),
  flat(shape("M1.2 8L3.2 7.4V10L1.2 11.1Z", GOLD)),
  line("M-3 7.8v2.4M-.9 8.2v3M1.2 8v3M3.2 7.5v2.5", INK, 0.45),
  symmetric("M0 -27L3 -15L7 -24L8.2 -14L14 -20L10.6 -7Q5 -9 0 -9", GOLD),
  line("M-10-10Q0-13 10-10", OCHRE, 0.7),
  symmetric("M0 -17L2 -13.4L0 -10", "#3fbf6a"),
];

const pike = () =>
  shape("M-2 9L-6 18L0 15L6 18L2 9Z", GINGER) +
  shape("M-4-2L-8 4L-3.6 3.6M4-2L8 4L3.6 3.6", GINGER) +
  shape("M0 13C-7 4-6-9-2.6-18L-.2-11.6L3-17C6-8 7 4 0 13", "#79b08a") +
  line("M-4.2-5Q0-2.6 4.6-5", INK, 0.5) +
  beads("M-1.6 0V8M1.8 1V7", CREAM, 1.1, 3) +
  disc(-2.2, -8.4, 1.6, WHITE) +
  beadyEye(-2.2, -8.4, 0.8);

const emelya = () => [
  torso(RED),
  band("M-6 14Q0 20 6 14M4 18V29", GOLD, 1.6),
  mirrored(disc(10.6, 1.6, 2.6, SKIN)),
  head(),
  beadyEye(-4.4, -0.4),
  line("M2.4 0Q4.6-2.4 6.8 0", INK, 1),
  freckles(),
  nose(),
  laugh(),
  shape(
    "M-12-1L-15-5L-12.6-6L-15-10L-9-13H10L13-6L11-1L8.6-6L6-3.6L4-7L0-3.8L-1.6-7L-6-4L-7-7Z",
    BLOND,
  ),
  at(
    shape("M-10 0C-12-12 9-15 11 0Z", BROWN) +
      band("M-11.4 0Q0-3 12 0", "#a8703f", 3) +
      at(flower(WHITE, GOLD), -7.5, -3, 0.42),
    -1,
    -11,
    1,
    -11,
  ),
  at(pike(), 16, 12, 1, 8),
];

const kolobok = () => [
  shape("M-19 15Q-18 28-24 33H24Q18 28 19 15Z", BROWN),
  strands("M-13 22v9M-5 24v7M6 24v8M14 22v8"),
  oval(0, 15, 19, 5.5, "#f0d39a"),
  disc(0, -2.5, 17.5, "#eda03a"),
  flat(
    oval(-0.8, -3.9, 15.8, 15.4, "#ffd069"),
    at(oval(0, 0, 4.4, 1.7, "#fff1c4"), -8, -14, 1, -32),
  ),
  line("M0-17.4l2.4 3M4.6-17l2.2 3M8.8-15l1.6 2.4", OCHRE, 0.9),
  line("M-10.6 2.4h.01M10.6 2.4h.01", "#f58a5e", 6),
  wideEyes(5.2, -4.6, 3.7, { across: 0.7, down: -0.5 }),
  brows("M2.8-10Q5.6-12 8.4-9.8"),
  oval(0, 0.2, 2, 1.5, "#f08c3a"),
  at(laugh(), 0, -5.4, 1.45),
];

const sadko = () => [
  torso(RED),
  frogging(GOLD),
  mirrored(fleece("M9.5-7Q13-1 10.5 7", "#8a5530", 5)),
  face(BLUE, BROWN, 1.1),
  beard("#8a5530", "C12 9 7 16 0 17"),
  flat(symmetric("M0 7.6L3 7.6Q2.2 9.4 0 9.4", WHITE)),
  shape("M-10-10C-11-22 0-26 8-22Q14-19 15-12L10-15V-10Z", GREEN),
  fur("M-10.5-9.5Q0-13 11-9.5", GOLD, 4.6),
  at(
    shape("M-15 6C-13-10 13-10 15 6Z", "#f0bd6a") +
      disc(0, 0.6, 2.6, BROWN) +
      line("M-7-3H7M-10-.4H10M-11.6 2.2H11.6", WHITE, 0.55) +
      band("M-15 6H15", OCHRE, 1.6),
    -15,
    11,
    0.9,
    62,
  ),
];

const frog = () =>
  oval(0, 0, 5, 3.4, SCALES) + wideEyes(2.7, -3, 1.8) + line("M-2.8 .2Q0 2.4 2.8 .2", INK, 0.55);

const kikimora = () => [
  symmetric("M0 -13Q14 -13 14 2Q14 12 19 24L14 21L13 28L0 24", "#28655a"),
  torso("#4c7f5c", MARSH),
  symmetric("M0 9L4.2 9L4.8 14Q3 17.5 0 17.5", MARSH),
  pearls("M-7 15Q0 25 7 15", RED, 2.2),
  mirrored(band("M11 2Q15 9 12 15T14 27", "#28655a", 3), shape("M9-3Q15-4 20-8Q18 3 9 4Z", MARSH)),
  symmetric("M0 -12C8 -12 10.6 -7 10.4 -1C10 6 4 13.6 0 13.6", MARSH),
  cheeks(6.6, 4.4, 4),
  wideEyes(4.6, -1.4, 3.3, { white: "#fff6b8", across: -0.9 }),
  mirrored(shape("M1.3-1.9A3.3 3.3 0 0 1 7.9-2.3Z", "#8fb56a"), line("M7.9-2.3l1.4-1.2")),
  shape("M-5.6 6Q0 9.4 5.6 6Q3 11 0 11T-5.6 6", WINE),
  flat(shape("M-1.9 7.8h3.8v1.8h-3.8Z", WHITE)),
  shape("M.4 .8Q6 2.6 13 2Q7 6 0 5.4Q-2 4.6-1.2 3", MARSH),
  shape("M-16-7C-14-18 14-18 16-8L7-9.6L4-12.6L3-9.4Q-8-9.6-16-7", MOSS),
  at(frog(), 2, -17, 0.95),
  at(flower(WHITE, GOLD), -10, -12, 0.45),
];

const morozko = () => [
  torso(BLUE, WHITE),
  mirrored(fur("M12 14Q17 22 13 33", WHITE, 7)),
  bob(WHITE),
  head(),
  symmetric("M0 6Q8 7 10.4 0C19 10 12 24 0 31", WHITE),
  mirrored(line("M2 14q2 5 0 10M6.4 12q2 4 0 9M10.4 9q1.4 3 .4 6", "#8fbfdc", 0.7)),
  beadyEyes(4.4, -0.6, 1.4),
  flat(oval(0, 9.4, 2.4, 1.7, "#c8433f")),
  symmetric("M0 5C4 3 6 8 12 4C11 11 3 10 0 7.4", WHITE),
  oval(0, 3.2, 2.7, 2.3, "#ec6a62"),
  mirrored(shape("M1.6-3.4Q4-7.4 9.6-3Q5.6-4 1.6-3.4", WHITE)),
  symmetric("M0 -25C7 -25 11 -19 11.4 -11L0 -11", "#3f8fdb"),
  at(line("M0-3.6V3.6M-3.1-1.8L3.1 1.8M-3.1 1.8L3.1-1.8", WHITE, 0.9), 0, -19.4),
  fur("M-11.5-9.5Q0-13 12-9.5", WHITE, 5.6),
  at(sparkle(ICE), -17.5, -5, 0.7),
  at(sparkle(ICE), 18, -1, 0.55),
];

const domovoy = () => [
  torso(RED, WHITE),
  beads("M-24 24L-15 19M24 24L15 19M-12 29H13", WHITE, 2, 6),
  at(
    band("M0 18V0", GOLD, 1.8) + oval(0, -3, 4, 5.4, GOLD) + oval(0, -3, 2.2, 3.4, RED),
    21,
    14,
    1,
    14,
  ),
  shape(
    "M0-17L3-22L5-16.6L11-19L10.6-14L17-14L14.6-9L20-6L15.6-3L19.6 2L15 3L17.6 9L12.6 9L13 15L8 14" +
      "L6.6 20L2.6 17L0 23L-2.6 17L-6.6 20L-8 14L-13 15L-12.6 9L-17.6 9L-15 3L-19.6 2L-15.6-3" +
      "L-20-6L-14.6-9L-17-14L-10.6-14L-11-19L-5-16.6L-4-21Z",
    "#d8b06a",
  ),
  mirrored(strands("M4 12l1 4M9 9l2 3M12 2l3 1.6M12-6l3.6-.6M8-12l2-2.6M2-13l.6-4")),
  shape(
    "M-10.6 1L-9.6-7L-6.6-5.6L-5-9.6L-1.6-6.6L1-10L3.6-6.6L7-9L7.6-5.4L10-6L10.6 1Q10 7 0 6T-10.6 1",
    SKIN,
  ),
  cheeks(7.2, 3.2, 4),
  wideEyes(4.3, -1.4, 3.2, { down: 0.2 }),
  at(laugh(), 0, 2.6, 0.85),
  moustache(GINGER),
  oval(0, 3.4, 2.7, 2.2, "#f4a582"),
];

/** @type {(across: number, mouth: string) => string} */
const dragon = (across, mouth) =>
  mirrored(shape("M2.4-7Q4-12 7.4-13.4Q7.4-9 6-5Z", CREAM)) +
  symmetric("M0 -12L2 -7L0 -6", RED) +
  symmetric("M0 -8C6 -8 7.6 -4 7 1C10 5 8 11 0 11", SCALES) +
  oval(0, 5.8, 7.4, 5, "#9bd66f") +
  wideEyes(3.2, -2.2, 2.6, { white: "#fff6b8", across }) +
  line("M-2.4 3.2h.01M2.4 3.2h.01", INK, 1.3) +
  mouth;

const gorynych = () => {
  const fangs = line("M-5 6Q0 9.4 5 6", INK, 0.7) + mirrored(shape("M2 7.5l1.2 2.2.8-3Z", WHITE));
  return [
    mirrored(shape("M12 26Q20 6 34 0Q31 8 35 14Q29 15 31 23Q25 22 24 31Z", WINE)),
    mirrored(band("M7 28Q15 20 13 8", SCALES, 7)),
    band("M0 26V-4", SCALES, 8),
    symmetric("M0 17Q17 17 21 33L0 33", SCALES),
    symmetric("M0 0L2.4 0L2.6 17Q10 22 11 33L0 33", "#f6df8c"),
    strands("M-2 7h4M-2 11h4M-2 15h4M-5 20h10M-8 24h16M-9 28h18"),
    at(dragon(0.9, fangs), -12.6, 3, 0.84, -16),
    at(dragon(-0.9, oval(0, 7.4, 2, 1.6, WINE)), 12.6, 3, 0.84, 16),
    at(dragon(0, fangs), 0, -9.4),
  ];
};

const nesmeyana = () => [
  symmetric("M0 -14Q13 -14 13.6 -1Q14 10 18 22L0 22", "#6b3a26"),
  torso("#e0608a", WHITE),
  mantle(NAVY),
  head(),
  eyes(GREEN, 0),
  mirrored(shape("M1.9-.9Q4.3-4.2 7.5-1Z", "#f0bfae"), line("M7.4-1l1.3-.5")),
  brows("M2-5.8Q4.4-4 8-3.8"),
  nose(),
  shape("M-2.4 8.8Q0 5.8 2.4 8.8Q0 9.4-2.4 8.8", RED),
  shape("M6 1.2C9.4 6 7.8 7.8 6 7.8S2.8 6 6 1.2", ICE),
  shape("M-6.4 1.2C-4.4 4-5.2 5.2-6.4 5.2S-8.4 4-6.4 1.2", ICE),
  parting("#6b3a26"),
  at(
    symmetric("M0 -9L2.8 -3.6L7.4 -8L6 1L0 1", GOLD) +
      pearls("M0-9.4v.1M7.6-8.4v.1M-7.6-8.4v.1", WHITE, 2) +
      disc(0, -1.8, 1.3, RED),
    2,
    -12.6,
    1,
    12,
  ),
];

const dobrynya = () => [
  torso(STEEL, NAVY),
  symmetric("M0 -10L12 -9Q15 4 14.5 14Q8 21 0 21", "#93a5b4"),
  mirrored(beads("M12.4-5Q14.4 14 7 18M14 22L3 27M15 26L3 31", NAVY, 0.9, 1.9)),
  mirrored(shape("M11 14.5Q23 16 27 23L30 33H19Q18 22 11 19Z", RED), disc(13, 18, 2.3, GOLD)),
  face(BLUE, BROWN, 1.3),
  beard("#b9783c", "C15 10 11 22 0 23"),
  symmetric("M0 -27C1.5 -19 12 -20 12 -7.5L0 -7.5", STEEL),
  line("M-2-20.5Q-8-17-8.5-12", WHITE, 1.1),
  band("M-11.3-8Q0-10 11.3-8", GOLD, 2.8),
  symmetric("M0 -15L2.2 -10L1 1L0 2", GOLD),
  beads("M-9.5-8.3Q0-9.9 10-8.3", RED, 1.2, 3.17),
];

/** @type {import("./faces.js").Figure[]} */
export const CHARACTERS = [
  { ground: "#6a48a0", draw: yaga },
  { ground: "#f3c552", draw: leshy },
  { ground: "#e2626c", draw: vasilisa },
  { ground: "#1f6b62", draw: koschei },
  { ground: "#6db8e8", draw: emelya },
  { ground: "#3f9b57", draw: kolobok },
  { ground: "#2a9bb0", draw: sadko },
  { ground: "#a9558f", draw: kikimora },
  { ground: "#22336e", draw: morozko },
  { ground: "#35609f", draw: domovoy },
  { ground: "#e8702a", draw: gorynych },
  { ground: "#b7a6e6", draw: nesmeyana },
  { ground: "#7d9a3a", draw: dobrynya },
];
