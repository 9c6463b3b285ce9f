/** Akulina. */

/** @import { GameFolder } from "../../types.js" */
import { ground, sparkle } from "../../art/ornament.js";
import { at, CREAM, disc, faint, GOLD, symmetric, use } from "../../art/svg.js";

/** @type {(x: number, y: number, scale: number) => string} */
const spruce = (x, y, scale) =>
  at(symmetric("M0 -50L8 -34L4 -35L13 -18L7 -20L18 0L0 0", "#1c1838"), x, y, scale);

const picture = () => [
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

/** @type {GameFolder} */
export default {
  position: 4,
  picture,
  opponents: [7, 4, 2],
  table: { layout: "akulina/layout.js", styles: "akulina/layout.css" },
};
