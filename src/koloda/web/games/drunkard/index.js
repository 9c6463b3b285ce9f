/** Drunkard. */

/** @import { GameFolder } from "../../types.js" */
import { ground, lyingCard, rays, sparkle } from "../../art/ornament.js";
import {
  at,
  band,
  beads,
  CREAM,
  disc,
  GOLD,
  GREEN,
  INK,
  inked,
  OCHRE,
  pearls,
  RED,
  shape,
  WHITE,
} from "../../art/svg.js";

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

const picture = () => [
  ground("#2a62a6"),
  rays("#3673ba", 80, 40),
  ...[0, 1, 2].flatMap((i) => [
    lyingCard("back", 22 + i, 98 - 2 * i, 0.3, 90),
    lyingCard("back", 138 - i, 98 - 2 * i, 0.3, 90),
  ]),
  lyingCard("AH", 65, 89, 0.35, -13),
  lyingCard("AS", 95, 89, 0.35, 13),
  at(rooster(WHITE, RED), 38, 48, 1.2, 4),
  at(`<g transform="scale(-1 1)">${rooster(INK, OCHRE)}</g>`, 122, 48, 1.2, -4),
  at(sparkle(GOLD), 80, 30, 3.2),
  at(sparkle(CREAM), 80, 30, 2, 45),
];

/** @type {GameFolder} */
export default {
  position: 5,
  picture,
  opponents: [5],
  table: { layout: "drunkard/layout.js", styles: "drunkard/layout.css" },
};
