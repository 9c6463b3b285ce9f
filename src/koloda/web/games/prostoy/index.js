/** Prostoy Fool, whose table is laid out as Podkidnoy's. */

/** @import { GameFolder } from "../../types.js" */
import { foolsCap } from "../../art/emblems.js";
import { ground, lyingCard, rays } from "../../art/ornament.js";
import { curls, face, grin, torso } from "../../art/people.js";
import { at, BLUE, BROWN, CREAM, GOLD, inked, pearls, RED, symmetric } from "../../art/svg.js";

const picture = () => [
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
  lyingCard("6C", 119, 60, 0.44, -6),
  lyingCard("AC", 128, 80, 0.44, 12),
];

/** @type {GameFolder} */
export default {
  position: 2,
  picture,
  opponents: [1],
  table: { layout: "podkidnoy/layout.js" },
};
