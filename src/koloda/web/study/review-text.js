/** A review in a player's words. */

/** @import { SeatReview, Note, Review } from "./types.js" */
import { estimate, points } from "../coach/chances.js";
import { moveName, respell } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { withNames } from "../lib/names.js";
import { sentence } from "../lib/notice.js";
import { panel } from "../lib/widgets.js";

/** @typedef {[number, string][]} Scale Each word, from the least figure that earns it. */

/** @type {Scale} By the chances lost. */
const SLIPS = [
  [0, "inaccuracy"],
  [0.1, "mistake"],
  [0.25, "blunder"],
];
/** @type {Scale} By the chances over an average deal's. */
const DEALS = [
  [-1, "awful"],
  [-0.15, "poor"],
  [-0.05, "average"],
  [0.05, "good"],
  [0.15, "great"],
];
/** @type {Scale} By the chances lost at an average decision. */
const PLAY = [
  [0, "flawless"],
  [Number.MIN_VALUE, "good"],
  [0.012, "fair"],
  [0.025, "loose"],
];

/** @type {(scale: Scale, figure: number) => string} */
const wordFor = (scale, figure) => (scale.findLast(([least]) => figure >= least) ?? scale[0])[1];

const signed = (/** @type {number} */ n) => (n > 0 ? `+${n}` : n < 0 ? `−${-n}` : "0");

/** Only a certainty is rounded to one. */
export const percent = (/** @type {number} */ chances) =>
  `${chances % 1 ? estimate(chances) : points(chances)}%`;
/** @param {Note} note */
export const cost = ({ loss }) => `${signed(-Math.max(1, points(loss)))}%`;
/** @param {Note} note */
export const severity = ({ loss }) => wordFor(SLIPS, loss);

/** @param {string | null} move */
export const moveText = (move) => (move === null ? t("study.wait") : moveName(move));

/** @type {(move: string | null, look: "played" | "better") => HTMLElement} */
const moveChip = (move, look) =>
  h("span", { class: `chosen-move ${look}` }, `${t(`study.${look}`)} `, h("b", {}, moveText(move)));

/** @param {Note} note */
const comparison = (note) =>
  h(
    "span",
    { class: "comparison" },
    moveChip(note.move, "played"),
    " ",
    moveChip(note.best, "better"),
  );

/** @type {(note: Note, name: string) => HTMLElement[]} */
export function explanation(note, name) {
  const slip = t(`study.slip.${severity(note)}`, { name: note.by_bot ? t("study.bot") : name });
  const why = [
    note.by_bot && t("study.by_bot"),
    note.reason && sentence(respell(note.reason)),
    note.exact && t("study.exact"),
  ];
  return [
    h(
      "h2",
      { class: "heading-row" },
      h("span", {}, ...withNames(slip, [{ name }])),
      " ",
      h("b", { class: "cost" }, cost(note)),
    ),
    comparison(note),
    h(
      "p",
      {},
      why
        .filter(Boolean)
        .map((text) => `${text}`.replace(/\.?$/, "."))
        .join(" "),
    ),
  ];
}

/** @param {SeatReview} seatReview */
export function summary({ deal, par, average_loss, decisions }, helped = false) {
  const play = decisions ? wordFor(PLAY, average_loss) : helped ? "by_bot" : "forced";
  const dealt = t(`study.deal.${wordFor(DEALS, deal - par)}`);
  const partly = helped && decisions > 0 && t("study.play.partly_by_bot");
  return [dealt, t(`study.play.${play}`), partly].filter(Boolean).join(" ");
}

/** @type {(review: Review, seat: number) => Note[]} The moves that a bot made for that person. */
export const botsMoves = ({ notes }, seat) =>
  notes.filter((note) => note.by_bot && note.seat === seat);

/** @type {(review: Review, seat: number, go: (to: number) => void) => HTMLElement} */
export function worstPanel({ notes, seats }, seat, go) {
  const items = seats[seat].worst.map((number, rank) => {
    const note = notes[number - 1];
    const onclick = () => go(number - 1);
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", "data-key": `worst-${rank + 1}`, onclick },
        h("b", { class: "rank", "aria-hidden": "true" }, String(rank + 1)),
        h(
          "span",
          { class: "caption" },
          h("small", {}, t("study.move", { number })),
          comparison(note),
        ),
        h("b", { class: "cost" }, cost(note)),
      ),
    );
  });
  const list = items.length
    ? h("ol", { class: "worst" }, ...items)
    : h("p", {}, t("study.no_slips"));
  return panel(t("study.worst"), list);
}

/** @type {(review: Review, seat: number) => HTMLElement} */
export function luckPanel(review, seat) {
  const [seatReview, lent] = [review.seats[seat], botsMoves(review, seat)];
  const byBot = points(lent.reduce((sum, { loss }) => sum + loss, 0));
  const [par, deal, lost] = [seatReview.par, seatReview.deal, seatReview.lost].map(points);
  const end = points(seatReview.graph.at(-1) ?? 0);
  /** @type {(key: string, text: string, change?: number) => HTMLElement} */
  const row = (key, text, change = 0) =>
    h(
      "div",
      {},
      h("dt", {}, t(`study.ledger.${key}`)),
      h("dd", { class: change > 0 ? "gain" : change < 0 ? "cost" : "even" }, text),
    );
  /** @type {(key: string, change: number) => HTMLElement} */
  const change = (key, by) => row(key, `${signed(by)}%`, by);
  const result = { 1: "won", 0.5: "drawn", 0: "lost" }[seatReview.result ?? -1] ?? "stopped";
  return panel(
    t("study.luck"),
    h("p", { class: "intro" }, summary(seatReview, lent.length > 0)),
    h(
      "dl",
      { class: "facts breakdown" },
      row("par", `${par}%`),
      change("deal", deal - par),
      change("play", -lost),
      lent.length > 0 && change("bot", -byBot),
      change("later", end - deal + lost + byBot),
      row(result, `${end}%`),
    ),
    h("p", { class: "aside" }, t("study.method"), lost > deal && ` ${t("study.swings")}`),
  );
}
