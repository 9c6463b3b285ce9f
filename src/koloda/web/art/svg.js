/** The palette and the few strokes everything is painted with. Each returns SVG markup. */

export const INK = "#2a1a1c";
export const WHITE = "#fffefa";
export const CREAM = "#fbefd0";
export const GOLD = "#f2b632";
export const OCHRE = "#cf861f";
export const RED = "#c9252b";
export const WINE = "#8c1620";
export const GREEN = "#23794a";
export const BLUE = "#2664ad";
export const NAVY = "#27345f";
export const VIOLET = "#5b3585";
export const BROWN = "#75452a";
export const STEEL = "#c3d0d9";
export const SKIN = "#fddcbb";
export const ROSE = "#f39c8c";

/**
 * A filled shape, outlined only inside `inked`.
 * @type {(d: string, fill: string) => string}
 */
export const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;

/** @type {(x: number, y: number, r: number, fill: string) => string} */
export const disc = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;

/** @type {(d: string, colour?: string, width?: number, dashes?: string) => string} */
export const line = (d, colour = INK, width = 0.6, dashes = "none") =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}" ` +
  `stroke-dasharray="${dashes}"/>`;

/**
 * A string of beads in one node: round caps on dashes of no length.
 * @type {(d: string, colour?: string, size?: number, gap?: number) => string}
 */
export const beads = (d, colour = WHITE, size = 1.6, gap = size * 1.4) =>
  line(d, colour, size, `0 ${gap}`);

/**
 * Outlined beads.
 * @type {(d: string, colour?: string, size?: number, gap?: number) => string}
 */
export const pearls = (d, colour = WHITE, size = 1.8, gap = size * 1.2) =>
  beads(d, INK, size + 0.9, gap) + beads(d, colour, size, gap);

/**
 * An outlined stroke.
 * @type {(d: string, colour: string, width: number) => string}
 */
export const band = (d, colour, width) => line(d, INK, width + 1.1) + line(d, colour, width);

/** @type {(...parts: string[]) => string} */
export const inked = (...parts) => `<g stroke="${INK}" stroke-width=".6">${parts.join("")}</g>`;

/** @type {(...parts: string[]) => string} */
export const flat = (...parts) => `<g stroke="none">${parts.join("")}</g>`;

/** @type {(opacity: number, ...parts: string[]) => string} */
export const faint = (opacity, ...parts) => `<g opacity="${opacity}">${parts.join("")}</g>`;

/** @type {(markup: string, x: number, y: number, scale?: number, turn?: number) => string} */
export const at = (markup, x, y, scale = 1, turn = 0) =>
  `<g transform="translate(${x} ${y})rotate(${turn})scale(${scale})">${markup}</g>`;

/**
 * Refers to a part of the sprite.
 * @type {(id: string, fill?: string) => string}
 */
export const use = (id, fill = "inherit") => `<use href="#art-${id}" fill="${fill}"/>`;

/**
 * The parts and their reflection in x = 0.
 * @type {(...parts: string[]) => string}
 */
export const mirrored = (...parts) =>
  `${parts.join("")}<g transform="scale(-1 1)">${parts.join("")}</g>`;

/**
 * The parts, and again upside down on a card.
 * @type {(...parts: string[]) => string}
 */
export const twoWay = (...parts) => parts.join("") + at(parts.join(""), 100, 140, 1, 180);

/**
 * Copies spaced round the origin.
 * @type {(count: number, markup: string) => string}
 */
export const around = (count, markup) =>
  Array.from({ length: count }, (_, i) => at(markup, 0, 0, 1, (360 * i) / count)).join("");

/**
 * A shape symmetric about x = 0, closed as one path so that no seam shows down the middle.
 * @param {string} half its right side, in absolute M, L, Q and C commands, one segment to each
 * @param {string} fill
 */
export function symmetric(half, fill) {
  const commands = half.match(/[LQC]/g) ?? [];
  const points = (half.match(/-?[\d.]+ -?[\d.]+/g) ?? []).map((point) =>
    point.startsWith("-") ? point.slice(1) : `-${point}`,
  );
  let back = `L${points.pop()}`;
  for (const command of commands.reverse()) {
    const controls = points.splice(-1 - "LQC".indexOf(command));
    back += command + controls.reverse().join(" ");
  }
  return shape(`${half}${back}Z`, fill);
}
