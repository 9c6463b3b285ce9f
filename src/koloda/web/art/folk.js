/** The portraits that a person may pick. Their grounds are pale, and the bots' are bright. */

import {
  BLOND,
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
import { flower, leaf } from "./ornament.js";
import {
  beard,
  braid,
  eyes,
  face,
  fur,
  grin,
  head,
  lips,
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
  line,
  mirrored,
  NAVY,
  pearls,
  RED,
  ROSE,
  SKIN,
  STEEL,
  shape,
  symmetric,
  VIOLET,
  WHITE,
} from "./svg.js";

const [SKY, MINT, STRAW, PEACH, LILAC] = ["#bfe0f5", "#c4e6c3", "#fbe3a0", "#fbcdb8", "#dccbf2"];

const ears = () => mirrored(disc(10.2, 1.4, 2.4, SKIN));
/** @type {(skin: string, parts: string[]) => string[]} */
const inSkin = (skin, parts) => parts.map((part) => part.replaceAll(SKIN, skin));
/** @type {(rim: string) => string} */
const glasses = (rim) => mirrored(line("M0-1.2h1.2a3.6 3.6 0 1 1 0 .4M8.4-1.2l1.8-.8", rim, 0.9));
/** @type {(y: number) => string} */
const muzzle = (y) => line(`M0 ${y}v2.2m-3.4 .2q1.8 2.2 3.4-.2q1.6 2.4 3.4 .2`, INK, 0.7);

const lad = () => [
  torso(BLUE),
  ears(),
  face(BROWN, BROWN, 1.1),
  grin(),
  shape(
    "M-10.2 0C-14-9-9-17 0-16.4L7-18.4L6.6-15.6C13-14 12.6-6 10.2 0L8.4-7.6Q0-6-5-9.4Q-9-7-10.2 0",
    BROWN,
  ),
];

const maiden = () => [
  torso(WHITE, RED),
  pearls("M-6 14Q0 21 6 14", RED),
  braid(BLOND),
  face(BLUE, BROWN),
  lips(),
  parting(BLOND),
  mirrored(at(leaf(GREEN), 9, -10, 0.6, 105), at(flower(BLUE, GOLD), 7.6, -12, 0.38)),
  at(flower(RED, GOLD), 0, -14.6, 0.46),
];

const grandma = () => [
  torso(GREEN),
  symmetric("M0 -18C11 -18 15.5 -8 14.5 2Q13 12 0 16", RED),
  beads("M-10 9Q-17-14 0-15.4Q17-14 10 9", GOLD, 1.7, 4),
  head(),
  beadyEyes(4.7, -0.8, 1.2),
  nose(),
  smile(),
  parting(GREY),
  glasses(BROWN),
  mirrored(shape("M0 15Q7 13 9 20Q2 21 0 15", RED)),
  disc(0, 15, 1.9, RED),
];

const grandpa = () => [
  torso(BROWN),
  ears(),
  head(),
  beadyEyes(4.4, -0.6, 1.3),
  brows("M2.2-3.8Q5-5.4 7.8-3.4", "#9b918b", 1.4),
  beard(GREY, "C14 10 8 18 0 20"),
  oval(0, 3.4, 2.2, 1.8, "#f4b496"),
  shape("M-10.6-7C-19-17-3-19 3-18S17-14 10.6-7Z", "#5d6b7c"),
  shape("M-11-7Q0-13 11-7Q0-5.4-11-7", NAVY),
];

const sailor = () =>
  inSkin("#eebf92", [
    torso(NAVY),
    symmetric("M0 17Q4 17 5 13L9 14L0 30", WHITE),
    line("M-6.6 17.6H6.6M-4.6 21H4.6", BLUE, 1.2),
    shape("M9-8Q17-3 18 7L15 5.6L14 9Q13 0 9-4Z", NAVY),
    ears(),
    face(BROWN, RAVEN, 1.3),
    grin(),
    moustache(RAVEN),
    oval(0, -14, 14.4, 4.8, WHITE),
    shape("M-10.2-7Q0-9.6 10.2-7V-11.4Q0-14-10.2-11.4Z", NAVY),
    beads("M-6-10Q0-11.2 6.4-10", GOLD, 1.3, 2),
  ]);

const lady = () =>
  inSkin("#b87a50", [
    fleece("M-10 8C-19-2-13-16 0-16S19-2 10 8", RAVEN, 7),
    torso(GOLD, RED),
    head().replace(ROSE, "#c9644e"),
    eyes(BROWN),
    brows("M2.2-4.4Q5-6.2 7.7-4", INK),
    line("M-1.6 3.9Q0 5.1 1.6 3.9", BROWN, 0.7),
    grin(),
    band("M-10.6-6Q0-17 10.6-6", RED, 2.6),
    mirrored(line("M10.8 4.6a2.4 2.4 0 1 0 .01 0", GOLD, 1.1)),
  ]);

const boy = () => [
  torso(GREEN),
  band("M-8 13Q0 18 8 13", RED, 4),
  head(),
  beadyEyes(4.4, -0.2),
  freckles(),
  nose(),
  laugh(),
  shape("M-8-8L-6-3.6L-3.6-6L-1-3.6L1.6-6L5-4L8-8Z", GINGER),
  symmetric("M0 -20C8 -20 12 -15 12 -8L0 -8", BROWN),
  fur("M-11.6-7Q-14 0-12.4 8M11.6-7Q17-7 19-1", "#d8b283", 5.4),
  fur("M-8.4-10.6Q0-12 9-10.6", "#d8b283", 7),
];

const girl = () =>
  inSkin("#f7d3a4", [
    torso(VIOLET, WHITE),
    mirrored(
      shape("M10-8Q21-6 17 10Q12 4 10-2Z", RAVEN),
      shape("M0 17L5 12.6L10 15Q5 21 0 17", WHITE),
    ),
    head(),
    beadyEyes(4.5, 0),
    mirrored(line("M5.6-.9l1.6-.7")),
    nose(),
    smile(),
    symmetric("M0 -14.4C9 -14.4 12.6 -8 10.3 2L8.4 -4.6Q4 -4 0 -4.6", RAVEN),
    mirrored(
      at(shape("M0 0L-5.4-3.4V3.4L5.4-3.4V3.4Z", RED) + disc(0, 0, 1.4, RED), 10.6, -11, 1, 42),
    ),
  ]);

const cosmonaut = () => [
  torso("#f07d2e", WHITE),
  disc(0, -2.4, 17, WHITE),
  mirrored(oval(16.4, 0, 2.2, 4, STEEL)),
  oval(0, 0.4, 13, 12, NAVY),
  at(face(GREEN, BROWN, 1) + grin() + parting(BROWN), 0, 1, 0.88),
  line("M0-11.6a13 12 0 1 0 .01 0", STEEL, 1.4),
  flat(symmetric("M0 -18.6L0.8 -16.6L3 -16.4L1.3 -15L1.9 -12.9L0 -14.1", RED)),
  band("M-10 14Q0 18 10 14", STEEL, 2.6),
];

const bear = () => [
  symmetric("M0 8Q18 8 22 33L0 33", "#8a5530"),
  band("M-9 13Q0 19 9 13", RED, 3.4),
  mirrored(disc(11, -12.6, 5.2, "#9a6238"), flat(disc(11, -12.6, 2.8, "#e6b98a"))),
  symmetric("M0 -15C10 -15 14 -8 14.6 0C15 9 8 13 0 13", "#9a6238"),
  beadyEyes(5.6, -3),
  oval(0, 4.8, 6.6, 5.6, "#f0d0a4"),
  oval(0, 2.2, 2.7, 1.9, INK),
  muzzle(3.6),
];

const fox = () => [
  symmetric("M0 6Q14 8 18 33L0 33", GINGER),
  symmetric("M0 8L7 10Q7 20 0 26", WHITE),
  mirrored(
    shape("M3-11L13.4-21Q16-12 13-4Z", "#ee7f2d"),
    flat(shape("M7.4-11L12.4-16.6Q13.6-12 12.4-8Z", RAVEN)),
  ),
  symmetric("M0 -13C9 -13 13 -7 17.6 3Q9 9 0 13", "#ee7f2d"),
  mirrored(shape("M17.6 3Q9 9.6 0 13V10Q3 0 17.6 3", WHITE)),
  beadyEyes(5.8, -1.8),
  mirrored(line("M4-2.6Q6-4.6 8.8-3.6", INK, 0.7)),
  oval(0, 10.2, 2.4, 1.9, INK),
];

const cat = () => [
  symmetric("M0 8Q15 8 19 33L0 33", "#8b93a1"),
  band("M-8 12Q0 17 8 12", RED, 2.4),
  disc(0, 16, 2, GOLD),
  mirrored(
    shape("M3-12L13-19.4Q15-11 13-4Z", "#9aa2b0"),
    flat(shape("M7.4-11.6L12-15.6L12.4-8.6Z", ROSE)),
  ),
  symmetric("M0 -13C9 -13 14.6 -7 14.6 1C14.6 9 7 12 0 12", "#9aa2b0"),
  line("M0-12v5M-3.4-11.6l.6 3.4M3.4-11.6l-.6 3.4", "#565d6b", 1.3),
  flat(mirrored(oval(2.6, 6.4, 4, 3.4, WHITE))),
  wideEyes(5.8, -1.4, 3.1, { white: "#c6e66a" }),
  symmetric("M0 2.8L1.9 2.8L0 5", ROSE),
  muzzle(4.8),
  mirrored(line("M8 4.6L18 3M8 6.6L17.4 8.4", INK, 0.45)),
];

const hare = () => [
  symmetric("M0 10Q13 10 16 33L0 33", BLUE),
  mirrored(at(oval(0, 0, 3.9, 10, GREY) + flat(oval(0, 0.6, 1.8, 7, ROSE)), 6.4, -13.6, 1, 14)),
  symmetric("M0 -8C8 -8 10 -2 12 4C14 12 6 15 0 15", GREY),
  cheeks(7.8, 7),
  beadyEyes(4.8, 1.6),
  shape("M-1.7 9.4h3.4v3.4h-3.4ZM0 9v3.8", WHITE),
  symmetric("M0 4.6L1.9 4.6L0 6.8", ROSE),
  muzzle(6.4),
];

const owl = () => [
  symmetric("M0 -13Q7 -14 15 -19Q14 -13 15 -7C19 6 19 20 14 33L0 33", "#8d6544"),
  flat(oval(0, 21, 11, 13, "#e8cf9f")),
  line("M-6 13l1.6 2 1.6-2M2.8 13l1.6 2 1.6-2M-1.6 16l1.6 2 1.6-2", BROWN, 0.8),
  symmetric("M0 -6C5 -13 14 -9 14 -1C14 7 5 9 0 6", CREAM),
  wideEyes(6.6, -1.4, 4.6, { white: GOLD }),
  symmetric("M0 0.6L2.2 2.6L0 8.4", GINGER),
  strands("M-3-11l3 2.6 3-2.6"),
];

/** @type {Record<string, import("./faces.js").Figure & {animal?: boolean}>} */
export const FOLK = {
  lad: { ground: STRAW, draw: lad },
  maiden: { ground: SKY, draw: maiden },
  grandma: { ground: MINT, draw: grandma },
  grandpa: { ground: PEACH, draw: grandpa },
  sailor: { ground: SKY, draw: sailor },
  lady: { ground: MINT, draw: lady },
  boy: { ground: LILAC, draw: boy },
  girl: { ground: STRAW, draw: girl },
  cosmonaut: { ground: LILAC, draw: cosmonaut },
  bear: { ground: MINT, draw: bear, animal: true },
  fox: { ground: SKY, draw: fox, animal: true },
  cat: { ground: STRAW, draw: cat, animal: true },
  hare: { ground: PEACH, draw: hare, animal: true },
  owl: { ground: LILAC, draw: owl, animal: true },
};
