/** A player's rating and results, day by day. Places are in percent, so text keeps its size. */

/** @import { DayPlayed } from "../../types.js" */
import { h, range } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { shortDay } from "./dates.js";

const START = { rating: 1500, uncertainty: 300 };
const STEPS = [25, 50, 100, 200, 400, 800];
const MOST_LINES = 5;
const MOST_DOTS = 30;
const [FEWEST_BARS, MOST_BARS] = [10, 30];

/** @type {(tag: string, props: Record<string, string | number>, ...children: (Node | string)[]) => Element} */
function svg(tag, props, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(props)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} share */
const percent = (share) => `${share.toFixed(2)}%`;

/** @type {(y: number, label: number) => Element[]} */
const gridLine = (y, label) => [
  svg("line", { class: "grid", x1: 0, x2: "100%", y1: percent(y), y2: percent(y) }),
  svg("text", { x: -6, y: percent(y) }, String(label)),
];

/** @type {(title: string, summary: string, ends: string[], legend: [string, string][], marks: Element[]) => HTMLElement} */
const figure = (title, summary, ends, legend, marks) =>
  h(
    "figure",
    { class: "chart" },
    h("figcaption", {}, title),
    svg("svg", { role: "img", "aria-label": summary }, ...marks),
    h(
      "p",
      { class: "chart-ends", "aria-hidden": "true" },
      ...ends.map((end) => h("span", {}, end)),
    ),
    h(
      "p",
      { class: "chart-legend" },
      ...legend.map(([look, text]) => h("span", { class: look }, text)),
    ),
  );

/** @type {(days: DayPlayed[], whole: boolean) => HTMLElement | null} `whole`: no day has been dropped. */
export function ratingChart(days, whole) {
  const rated = days.flatMap(({ day, rating, uncertainty }) =>
    rating === null ? [] : [{ label: shortDay(day), rating, uncertainty: uncertainty ?? 0 }],
  );
  const points = [...(whole ? [{ ...START, label: t("web.me.chart.start") }] : []), ...rated];
  if (points.length < 2) return null;
  const low = Math.min(...points.map(({ rating, uncertainty }) => rating - uncertainty));
  const high = Math.max(...points.map(({ rating, uncertainty }) => rating + uncertainty));
  const step = STEPS.find((size) => (high - low) / size < MOST_LINES) ?? high - low;
  const x = (/** @type {number} */ at) => (100 * at) / (points.length - 1);
  const y = (/** @type {number} */ rating) => (100 * (high - rating)) / (high - low || 1);
  /** @param {number} side of the band, or 0 for its middle */
  const edge = (side) =>
    points.map(({ rating, uncertainty }, at) => `${x(at)},${y(rating + side * uncertainty)}`);
  const lines = range(Math.floor(high / step) - Math.ceil(low / step) + 1).flatMap((at) => {
    const rating = (Math.ceil(low / step) + at) * step;
    return gridLine(y(rating), rating);
  });
  const dots = points.flatMap(({ label, rating, uncertainty }, at) => {
    const title = svg("title", {}, `${label}: ${rating} ± ${uncertainty}`);
    const last = at === points.length - 1;
    const place = { cx: percent(x(at)), cy: percent(y(rating)), r: last ? 5 : 3 };
    return last || points.length <= MOST_DOTS ? [svg("circle", place, title)] : [];
  });
  const [first, last] = [points[0], points[points.length - 1]];
  return figure(
    t("web.me.chart.rating"),
    t("web.me.chart.rating.says", { from: first.rating, to: last.rating }),
    [first.label, last.label],
    [
      ["line", t("web.rating")],
      ["band", t("web.me.uncertainty")],
    ],
    [
      ...lines,
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
        svg("polyline", { points: edge(0).join(" ") }),
      ),
      ...dots,
    ],
  );
}

/** Wins stand above a line and losses hang below it, so colour is not all that tells them apart. */
export function resultsChart(/** @type {DayPlayed[]} */ all) {
  const days = all.slice(-MOST_BARS);
  if (days.length < 2) return null;
  const [up, down] = /** @type {const} */ (["wins", "losses"]).map((kind) =>
    Math.max(1, ...days.map((day) => day[kind])),
  );
  const [unit, slot] = [100 / (up + down), 100 / days.length];
  const width = 72 / Math.max(days.length, FEWEST_BARS);
  const bars = days.flatMap(({ day, wins, losses }, at) => {
    const column = { x: percent((at + 0.5) * slot - width / 2), width: percent(width), rx: 2 };
    /** @type {(look: string, top: number, count: number) => Element} */
    const bar = (look, top, count) =>
      svg(
        "rect",
        { ...column, class: look, y: percent(top * unit), height: percent(count * unit) },
        svg("title", {}, `${shortDay(day)}: ${wins} : ${losses}`),
      );
    return [bar("win", up - wins, wins), bar("loss", up, losses)];
  });
  const total = (/** @type {"wins" | "losses"} */ kind) =>
    days.reduce((sum, day) => sum + day[kind], 0);
  return figure(
    t("web.me.chart.results"),
    t("web.me.chart.results.says", { wins: total("wins"), losses: total("losses") }),
    [days[0], days[days.length - 1]].map(({ day }) => shortDay(day)),
    [
      ["win", t("web.me.wins")],
      ["loss", t("web.me.losses")],
    ],
    [...gridLine(0, up), ...gridLine(up * unit, 0), ...gridLine(100, down), ...bars],
  );
}

/** The charts' numbers, the latest first. */
export function daysTable(/** @type {DayPlayed[]} */ days) {
  const rated = days.some(({ rating }) => rating !== null);
  const heads = [t("web.me.day"), t("web.me.score"), rated && t("web.rating")];
  const rows = [...days]
    .reverse()
    .map(({ day, wins, losses, draws, rating, uncertainty }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, shortDay(day)),
        h(
          "td",
          {},
          `${wins}\u00a0:\u00a0${losses}`,
          draws > 0 && h("small", {}, ` ${t("web.score.draws", { count: draws })}`),
        ),
        rated && h("td", {}, rating !== null && `${rating} ±\u00a0${uncertainty}`),
      ),
    );
  return h(
    "details",
    {},
    h("summary", {}, t("web.me.chart.numbers")),
    h(
      "table",
      { class: "own-table" },
      h("thead", {}, h("tr", {}, ...heads.map((head) => head && h("th", { scope: "col" }, head)))),
      h("tbody", {}, ...rows),
    ),
  );
}

/** @type {(counts: {wins: number, losses: number, draws: number}) => Element} */
export function shareBar({ wins, losses, draws }) {
  const unit = 100 / (wins + losses + draws || 1);
  /** @type {(look: string, from: number, count: number) => Element} */
  const part = (look, from, count) =>
    svg("rect", {
      class: look,
      x: percent(from * unit),
      width: percent(count * unit),
      height: "100%",
    });
  return svg(
    "svg",
    { class: "share-bar", "aria-hidden": "true" },
    part("win", 0, wins),
    part("draw", wins, draws),
    part("loss", wins + draws, losses),
  );
}
