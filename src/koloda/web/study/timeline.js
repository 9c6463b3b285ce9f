/** The slider along a game, which in a review is its graph of winning chances. */

/** @import { SeatReview } from "./types.js" */
import { clamp } from "../board/geometry.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { percent } from "./review-text.js";

const SVG = "http://www.w3.org/2000/svg";
const DRAG_AFTER = 6;
const SNAP = 16; // pixels from a mistake within which a tap means it

export class Timeline {
  /** The real control, for keys and screen readers. iOS would not move it on a tap. */
  slider = h("input", { type: "range", min: 0, "data-key": "slider" });
  plot = h("div", { class: "plot", "aria-hidden": "true" });
  cursor = h("div", { class: "cursor", "aria-hidden": "true" }, h("span"));
  track = h("div", { class: "slider-track" }, this.plot, this.cursor, this.slider);
  node = h("div", { class: "timeline" }, this.track);
  /** @type {SeatReview | undefined} */
  seatReview;
  last = 0;

  /** @param {(to: number, judging?: boolean) => void} go */
  constructor(go) {
    const { node, slider } = this;
    slider.oninput = () => go(slider.valueAsNumber);
    let [dragged, from] = [false, 0];
    node.onpointerdown = ({ pointerId, clientX }) => {
      [dragged, from] = [false, clientX];
      node.setPointerCapture(pointerId);
    };
    node.onpointermove = ({ pointerId, clientX }) => {
      if (!node.hasPointerCapture(pointerId)) return;
      dragged ||= Math.abs(clientX - from) > DRAG_AFTER;
      if (dragged) go(this.moveAt(clientX));
    };
    // Not on the way down, when the finger may yet mean to scroll.
    node.onpointerup = ({ pointerId, clientX }) => {
      if (!node.hasPointerCapture(pointerId)) return;
      const mistake = dragged ? undefined : this.mistakeNear(clientX);
      go(mistake ?? this.moveAt(clientX), mistake !== undefined);
    };
  }

  /** @param {number} x */
  moveAt(x) {
    const { left, width } = this.track.getBoundingClientRect();
    return Math.round(clamp(0, (x - left) / width, 1) * this.last);
  }

  /** @type {(x: number) => number | undefined} The position in which it was made. */
  mistakeNear(x) {
    const { left, width } = this.track.getBoundingClientRect();
    const away = (/** @type {number} */ at) => Math.abs(left + (width * at) / this.last - x);
    return (this.seatReview?.worst ?? [])
      .map((number) => number - 1)
      .sort((a, b) => away(a) - away(b))
      .find((at) => away(at) < SNAP);
  }

  /** @type {(at: number, last: number, seatReview?: SeatReview) => void} */
  show(at, last, seatReview) {
    const { slider, cursor } = this;
    this.last = last;
    if (seatReview !== this.seatReview)
      this.plot.replaceChildren(...(seatReview ? graph(seatReview) : []));
    this.seatReview = seatReview;
    const chances = seatReview && percent(seatReview.graph[at]);
    const place = t("study.place", { at, last });
    slider.max = String(last);
    slider.value = String(at);
    slider.setAttribute("aria-label", t(seatReview ? "study.graph" : "study.slider"));
    slider.setAttribute("aria-valuetext", chances ? `${place}, ${chances}` : place);
    this.node.classList.toggle("graph", Boolean(seatReview));
    this.node.style.setProperty("--at", `${(100 * at) / (last || 1)}%`);
    cursor.classList.toggle("late", at > last / 2);
    cursor.classList.toggle("high", (seatReview?.graph[at] ?? 0) > 0.5);
    cursor.children[0].textContent = chances ?? "";
  }
}

/** @param {SeatReview} seatReview */
function graph({ graph, worst }) {
  const along = (/** @type {number} */ at) => (100 * at) / (graph.length - 1 || 1);
  const line = graph.map((chances, at) => `${along(at)} ${100 - 100 * chances}`).join("L");
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("preserveAspectRatio", "none");
  const paths = { area: `M0 100L${line}V100z`, even: "M0 50H100", line: `M${line}` };
  for (const [look, d] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", look);
    path.setAttribute("d", d);
  }
  const dots = worst.map((number, rank) => {
    const dot = h("b", { class: "rank" }, String(rank + 1));
    dot.style.left = `${along(number - 1)}%`;
    dot.style.bottom = `${100 * graph[number - 1]}%`;
    return dot;
  });
  return [svg, ...dots.reverse()];
}
