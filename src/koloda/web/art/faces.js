/** The faces of bots and people. Each joins the sprite when it is first shown. */

import { CHARACTERS } from "./characters.js";
import { FOLK } from "./folk.js";
import { addPart, picture } from "./index.js";
import { disc, inked, use } from "./svg.js";

/** @typedef {{ground: string, draw: () => string[]}} Figure Drawn as in people.js. */

const ROUND = "-22 -25 44 44";
const WAIST_UP = "-35 -33 70 64";

/** In the order of their numbers, which tables store: add to the end. */
export const PORTRAITS = Object.keys(FOLK);
export const ANIMALS = PORTRAITS.flatMap((name, at) => (FOLK[name].animal ? [at] : []));

/** @type {Set<string>} */
const added = new Set();

/** @type {(id: string, figure: Figure) => string} */
function part(id, { ground, draw }) {
  if (!added.has(id)) {
    addPart(id, inked(...draw()));
    addPart(`${id}-round`, disc(0, 0, 40, ground) + use(id));
    added.add(id);
  }
  return id;
}

/** @type {(id: string, figure?: Figure) => SVGSVGElement | undefined} */
const round = (id, figure) => figure && picture(`${part(id, figure)}-round`, ROUND, "art-face");

/** @param {number} character */
export const characterFace = (character) => round(`bot-${character}`, CHARACTERS[character]);

/** @param {number} portrait */
export const personFace = (portrait) => round(`person-${portrait}`, FOLK[PORTRAITS[portrait]]);

/** From the waist up, with nothing behind. */
export const characterFigure = (/** @type {number} */ character) =>
  picture(part(`bot-${character}`, CHARACTERS[character]), WAIST_UP, "art-figure");
