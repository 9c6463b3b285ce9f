/** Nine. Its picture has the nine of clubs, which opens the game. */

/** @import { GameFolder } from "../../types.js" */
import { garland, ground, lyingCard, rays } from "../../art/ornament.js";
import { disc, faint, GOLD, RED } from "../../art/svg.js";

const picture = () => [
  ground("#17727a"),
  rays("#1d828a", 80, 62),
  garland(RED),
  faint(0.35, disc(80, 60, 50, GOLD)),
  lyingCard("8C", 36, 60, 0.44, -10),
  lyingCard("10C", 124, 60, 0.44, 10),
  lyingCard("9C", 80, 60, 0.62),
];

/** @type {GameFolder} */
export default {
  position: 3,
  picture,
  opponents: [11, 9],
  table: { layout: "nine/layout.js", styles: "nine/layout.css" },
  children: {
    title: "web.gentle.nine",
    layout: "nine/children.js",
    styles: "nine/children.css",
    phrases: "gentle",
    parents: "nine/parents.js",
  },
};
