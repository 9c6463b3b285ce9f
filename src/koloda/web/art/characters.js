/** The bots, out of the fairy tales, in the order of the catalogue. */

/** @type {import("./faces.js").Figure[]} */
export const CHARACTERS = [];
