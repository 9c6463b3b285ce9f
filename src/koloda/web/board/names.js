/** Fits a player's name into a small space without breaking a word or hiding who it is. */

import { h } from "../lib/dom.js";

/** @typedef {{lines: string[], scale: number}} Fit `scale` is of the usual size. */

// The smallest type for a name, in pixels; and how small one line may get before two are better.
const SMALLEST = 8.5;
const ONE_LINE = 0.84;

const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const widths = new Map();

/** In ems, with a little to spare: type is not quite proportional at small sizes. */
function widthOf(/** @type {string} */ text) {
  if (!widths.has(text)) {
    ruler.font = `700 12px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(text, (ruler.measureText(text).width / 12) * 1.03);
  }
  return /** @type {number} */ (widths.get(text));
}

const lettersOf = (/** @type {string} */ text) =>
  Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].map((one) => one.segment) : [...text];

/** @type {(name: string) => string[][]} Two lines, parted at a space or after a hyphen. */
const partings = (name) =>
  [...name.matchAll(/ |-(?=.)/g)].map(({ index }) => [
    name.slice(0, index + 1).trimEnd(),
    name.slice(index + 1),
  ]);

/**
 * Leaves out the middle, and if it can, keeps letters that no other name has in those places.
 * @type {(name: string, ems: number, others: string[]) => string}
 */
function shortened(name, ems, others) {
  const letters = lettersOf(name);
  for (let kept = letters.length - 1; kept > 2; kept--) {
    const cuts = Array.from({ length: kept - 2 }, (_, more) => [
      letters.slice(0, kept - 2 - more).join(""),
      letters.slice(-2 - more).join(""),
    ]);
    if (widthOf(cuts[0].join("…")) > ems) continue;
    const own = cuts.find(([head, tail]) =>
      others.every((other) => other === name || !(other.startsWith(head) && other.endsWith(tail))),
    );
    const cut = (own ?? cuts[0]).join("…");
    if (widthOf(cut) <= ems) return cut;
  }
  return letters.length > 3 ? `${letters[0]}…${letters.at(-1)}` : name;
}

/** @type {Map<string, Fit & {width: number}>} */
const fitted = new Map();

/**
 * @param {string} name
 * @param {{width: number, size: number, lines: number}} room `width` and `size` are in pixels
 * @param {string[]} others the names that it must be told from
 * @returns {Fit & {width: number}}
 */
export function fitName(name, room, others) {
  const key = JSON.stringify([name, room, others]);
  if (fitted.size > 200) fitted.clear();
  if (!fitted.has(key)) {
    const { lines, scale } = fit(name, room, others);
    fitted.set(key, { lines, scale, width: Math.max(...lines.map(widthOf)) * scale * room.size });
  }
  return /** @type {ReturnType<typeof fitName>} */ (fitted.get(key));
}

/** @type {(...given: Parameters<typeof fitName>) => Fit} */
function fit(name, { width, size, lines: most }, others) {
  const ems = width / size;
  const least = Math.min(1, SMALLEST / size);
  /** @type {(lines: string[]) => Fit} */
  const scaled = (lines) => ({
    lines,
    scale: Math.min(
      lines.length > 1 ? Math.max(least, ONE_LINE) : 1,
      ...lines.map((line) => ems / widthOf(line)),
    ),
  });
  const whole = scaled([name]);
  if (whole.scale >= Math.max(least, ONE_LINE)) return whole;
  const ways = [whole, ...(most > 1 ? partings(name).map(scaled) : [])];
  const best = ways.reduce((one, next) => (next.scale > one.scale ? next : one));
  if (best.scale >= least) return best;
  return { lines: [shortened(name, ems / least, others)], scale: least };
}

/** @type {(node: HTMLElement, fit: Fit) => void} */
export function writeName(node, { lines, scale }) {
  const text = lines.join("\n");
  if (node.textContent !== text) node.textContent = text;
  node.style.fontSize = `${scale}em`;
}
