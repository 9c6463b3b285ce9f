/** The portraits that a person may pick. */

import { face, smile, torso } from "./people.js";
import { BLUE, BROWN, GOLD, RED } from "./svg.js";

/** @type {Record<string, import("./faces.js").Figure & {animal?: boolean}>} */
export const FOLK = {
  lad: { ground: GOLD, animal: true, draw: () => [torso(RED), face(BLUE, BROWN), smile()] },
};
