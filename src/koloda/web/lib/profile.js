/** A person's name and portrait, which they pick once and bring to every table. */

import { ANIMALS } from "../art/faces.js";
import { changeSettings, settings } from "./settings.js";
import { recall, remember } from "./storage.js";

/** @typedef {{name: string, portrait: number | null}} Profile With no portrait, the initial shows. */

const INITIAL = "initial";
const MOST_PORTRAITS = 100;
// Firefox has had it only since 125.
const segmenter = Intl.Segmenter && new Intl.Segmenter();

/**
 * As a reader counts them: a letter with its accents, or a whole emoji.
 * @type {(text: string) => string[]}
 */
export const lettersOf = (text) =>
  segmenter ? Array.from(segmenter.segment(text), ({ segment }) => segment) : [...text];

/** Until someone picks a portrait they have an animal, which says nothing untrue of them. */
function ownPortrait() {
  /** @type {unknown} */
  const kept = recall("portrait", null);
  if (kept === INITIAL) return null;
  if (Number.isInteger(kept) && Number(kept) >= 0 && Number(kept) < MOST_PORTRAITS)
    return Number(kept);
  const given = ANIMALS[Math.floor(Math.random() * ANIMALS.length)];
  remember("portrait", given);
  return given;
}

/** @returns {Profile} */
export const profile = () => ({
  name: typeof settings.name === "string" ? settings.name : "",
  portrait: ownPortrait(),
});

/** @param {Profile} chosen */
export function saveProfile({ name, portrait }) {
  remember("portrait", portrait ?? INITIAL);
  changeSettings({ name });
}
