/** The table's top, and the arrow on it from whoever attacks to whoever defends. */

/** @import { Regions } from "../types.js" */
import { h, place, range } from "../lib/dom.js";

const SVG = "http://www.w3.org/2000/svg";
const STEPS = 16;

/** @typedef {{x: number, y: number}} Point */

export class Felt {
  top = h("div", { class: "table-top" });
  node = h("div", { class: "felt", "aria-hidden": "true" }, this.top);
  /** @type {Element | undefined} */
  arrow;
  outline = "";

  /** @param {Regions} regions */
  lay({ table }) {
    this.top.classList.toggle("rimmed", Boolean(table));
    if (!table) return this.top.removeAttribute("style");
    place(this.top, table);
    this.top.style.setProperty("--curve", `${table.curve}px`);
  }

  /** @type {(regions: Regions, from: number, to: number) => void} A seat of -1 is nobody. */
  point(regions, from, to) {
    const outline = from < 0 || to < 0 || !regions.table ? "" : arrowBetween(regions, from, to);
    if (outline === this.outline) return;
    this.outline = outline;
    this.arrow?.remove();
    if (!outline) return;
    this.arrow = this.node.appendChild(document.createElementNS(SVG, "svg"));
    this.arrow.setAttribute("class", "attack");
    this.arrow.setAttribute("data-seats", `${from} ${to}`);
    this.arrow.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  }
}

/**
 * Where the table begins in front of a seat.
 * @type {(regions: Regions, seat: number) => Point}
 */
function before({ seats, near, middle, em }, seat) {
  if (seat === near) return { x: middle.x + middle.w / 2, y: middle.y + middle.h + 0.5 * em };
  const { x, y, w, h } = seats[seat];
  if (y + h / 2 < middle.y) return { x: x + w / 2, y: y + h };
  return { x: x < middle.x ? x + w : x, y: y + h / 2 };
}

/** @type {(regions: Regions, from: number, to: number) => string} */
function arrowBetween(regions, from, to) {
  const { middle, em, near } = regions;
  const [a, b] = [before(regions, from), before(regions, to)];
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const half = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  const centre = { x: middle.x + middle.w / 2, y: middle.y + middle.h / 2 };
  const away = Math.hypot(centre.x - half.x, centre.y - half.y) || 1;
  // It bows towards the middle, so as to pass clear of the seats between.
  const bow = from === near || to === near ? away * 0.6 : Math.max(2.6 * em, length * 0.3);
  const [bowX, bowY] = [(centre.x - half.x) / away, (centre.y - half.y) / away];
  const c = { x: half.x + bowX * bow, y: half.y + bowY * bow };
  const head = Math.min(1.5 * em, length * 0.4);
  const last = Math.hypot(b.x - c.x, b.y - c.y);
  const neck = { x: b.x - ((b.x - c.x) / last) * head, y: b.y - ((b.y - c.y) / last) * head };
  /** @type {(along: number, aside: number) => string} */
  const edge = (along, aside) => {
    const on = (/** @type {"x" | "y"} */ axis) => {
      const [near, far] = [
        a[axis] + (c[axis] - a[axis]) * along,
        c[axis] + (neck[axis] - c[axis]) * along,
      ];
      return [near + (far - near) * along, far - near];
    };
    const [[x, dx], [y, dy]] = [on("x"), on("y")];
    const scale = aside / (Math.hypot(dx, dy) || 1);
    return `${(x - dy * scale).toFixed(1)} ${(y + dx * scale).toFixed(1)}`;
  };
  const flank = (/** @type {number} */ side) => [
    ...range(STEPS + 1).map((step) =>
      edge(step / STEPS, side * head * (0.03 + (0.2 * step) / STEPS)),
    ),
    edge(1, side * head * 0.62),
  ];
  return `M${[...flank(1), `${b.x.toFixed(1)} ${b.y.toFixed(1)}`, ...flank(-1).reverse()].join("L")}Z`;
}
