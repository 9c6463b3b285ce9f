/** Players' names in a sheet. A wide one is set smaller and not broken, and none turns the text round it. */

/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";

// In ems. styles/names.css has a size for each even width between these.
const [NARROW, WIDEST] = [6, 26];
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/** Its widest word, in ems, rounded up to an even number. */
export function widthOf(/** @type {string} */ name) {
  if (!widths.has(name) && ruler) {
    ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
    const widest = Math.max(...name.split(" ").map((word) => ruler.measureText(word).width));
    widths.set(name, Math.min(WIDEST, Math.ceil(widest / 200) * 2));
  }
  return widths.get(name) ?? 0;
}

/** It fits the nearest element that is a size container. */
export const nameTag = (/** @type {string} */ name) =>
  h("bdi", { "data-width": widthOf(name) > NARROW && widthOf(name) }, name);

/**
 * A sentence, with a tag for each name in it that needs one.
 * @type {(text: string, players: {name: string}[]) => Child[]}
 */
export function withNames(text, players) {
  const [name] = players
    .map(({ name }) => name)
    .filter((name) => text.includes(name) && (widthOf(name) > NARROW || RIGHT_TO_LEFT.test(name)))
    .sort((a, b) => b.length - a.length);
  if (!name) return [text];
  return text
    .split(name)
    .flatMap((part, at) => [at > 0 && nameTag(name), ...withNames(part, players)]);
}
