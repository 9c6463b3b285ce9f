/** Nine. */

/** @import { GameFolder } from "../../types.js" */
import { letter } from "../../art/glyphs.js";
import { garland, ground, lyingCard, rays, ring } from "../../art/ornament.js";
import { at, beads, disc, GOLD, RED, WHITE } from "../../art/svg.js";

const picture = () => [
  ground("#17727a"),
  rays("#1d828a", 80, 62),
  garland(RED),
  lyingCard("8C", 30, 53, 0.44, -7),
  lyingCard("10C", 130, 53, 0.44, 7),
  lyingCard("9C", 80, 47, 0.54),
  at(
    beads(ring(21), GOLD, 7, 6.597) +
      disc(0, 0, 21, GOLD) +
      disc(0, 0, 19, RED) +
      at(letter("9", WHITE), -7.2, -12, 1.2),
    80,
    91,
  ),
];

/** @type {GameFolder} */
export default {
  position: 3,
  picture,
  table: { layout: "nine/layout.js", styles: "nine/layout.css" },
  children: {
    title: "web.gentle.nine",
    layout: "nine/children.js",
    styles: "nine/children.css",
    phrases: "gentle",
  },
};
