/** A review in a player's words. */

/** @import { Child } from "../lib/dom.js" */
/** @import { SeatReview, Note, Review } from "./types.js" */
import { estimate, points } from "../coach/chances.js";
import { cardIn, moveName, respell, written } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { nameTag, withNames } from "../lib/names.js";
import { sentence } from "../lib/notice.js";
import { panel } from "../lib/widgets.js";

/** @typedef {[number, string][]} Scale Each word, from the least figure that earns it. */

/** @type {Scale} By the points lost, as they are shown. */
const SLIPS = [
  [0, "inaccuracy"],
  [10, "mistake"],
  [25, "blunder"],
];
/** @type {Scale} By the points over an average deal's. */
const DEALS = [
  [-100, "awful"],
  [-15, "poor"],
  [-5, "average"],
  [6, "good"],
  [16, "great"],
];
const WELL = { accuracy: 85, lost: 0.1 };

/** @type {(scale: Scale, figure: number) => string} */
const wordFor = (scale, figure) => (scale.findLast(([least]) => figure >= least) ?? scale[0])[1];

const signed = (/** @type {number} */ n) => (n > 0 ? `+${n}` : n < 0 ? `−${-n}` : "0");

/** Only a certainty is rounded to one. */
const whole = (/** @type {number} */ chances) => (chances % 1 ? estimate : points)(chances);
export const percent = (/** @type {number} */ chances) => `${whole(chances)}%`;
/** @param {Note} note */
export const cost = ({ loss }) => `${signed(-Math.max(1, points(loss)))}%`;
/** @param {Note} note */
export const severity = ({ loss }) => wordFor(SLIPS, points(loss));

/** @param {string | null} move */
export const moveText = (move) => (move === null ? t("study.wait") : moveName(move));

/** @param {Note} note */
function betterText({ best, better }) {
  const [first = best, ...then] = better;
  const cards = then.flatMap((move) => cardIn(move) ?? []).map(written);
  return [moveText(first), ...cards].join(first && cardIn(first) === first ? " " : " + ");
}

/** @type {(text: string, look: "played" | "better") => HTMLElement} */
const moveChip = (text, look) =>
  h("span", { class: `chosen-move ${look}` }, `${t(`study.${look}`)} `, h("b", {}, text));

/** @param {Note} note */
const comparison = (note, inSight = true) =>
  h(
    "span",
    { class: "comparison" },
    moveChip(moveText(note.move), "played"),
    " ",
    inSight && moveChip(betterText(note), "better"),
  );

/**
 * With the mover's hand out of sight, nothing is said that rests on it.
 * @type {(note: Note, name: string, inSight: boolean) => HTMLElement[]}
 */
export function explanation(note, name, inSight) {
  const who = note.by_bot ? t("study.bot") : note.inherited ? t("study.earlier") : name;
  const slip = t(`study.slip.${severity(note)}`, { name: who });
  const why = [
    note.by_bot && t("study.by_bot"),
    note.inherited && t("study.inherited"),
    inSight ? note.reason && sentence(respell(note.reason)) : t("study.out_of_sight"),
    inSight && note.exact && t("study.exact"),
  ];
  return [
    h(
      "h2",
      { class: "heading-row" },
      h("span", {}, h("small", {}, `${note.number}. `), ...withNames(slip, [{ name }])),
      " ",
      h("b", { class: "cost" }, cost(note)),
    ),
    comparison(note, inSight),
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

/** @type {(review: Review, seat: number) => Note[]} The moves that a bot made for that person. */
const botsMoves = ({ notes }, seat) => notes.filter((note) => note.by_bot && note.seat === seat);

/** @type {(review: Review, seat: number) => {word: string, count: number}[]} The gravest first. */
function slipsOf({ notes }, seat) {
  const own = notes.filter((n) => n.loss && n.seat === seat && !n.by_bot && !n.inherited);
  return SLIPS.map(([, word]) => ({ word, count: own.filter((n) => severity(n) === word).length }))
    .filter(({ count }) => count)
    .reverse();
}

/** The gravest slip decides, since an average would hide one blunder in a long game. */
function verdictOnPlay(/** @type {Review} */ review, /** @type {number} */ seat) {
  const { decisions, tested, accuracy, lost } = review.seats[seat];
  const [gravest] = slipsOf(review, seat);
  if (!decisions) return botsMoves(review, seat).length ? "by_bot" : "forced";
  if (!gravest) return tested ? "flawless" : "untested";
  if (gravest.word !== "inaccuracy") return gravest.word;
  return accuracy >= WELL.accuracy && lost < WELL.lost ? "good" : "fair";
}

/** @type {(review: Review, seat: number) => string} */
export function summary(review, seat) {
  const { deal, par, decisions, seen, unjudged } = review.seats[seat];
  if (!seen) return t("study.unseen");
  const count = slipsOf(review, seat)[0]?.count;
  return [
    t(`study.deal.${wordFor(DEALS, whole(deal) - points(par))}`),
    t(`study.play.${verdictOnPlay(review, seat)}`, { count }),
    decisions > 0 && botsMoves(review, seat).length > 0 && t("study.play.partly_by_bot"),
    unjudged > 0 && t("study.play.partly_unseen"),
    review.notes[0]?.inherited && t("study.play.partly_inherited"),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Rounded down, so that only a game with nothing given away has 100. */
const accuracyOf = (/** @type {SeatReview} */ { accuracy }) => String(Math.floor(accuracy));

/** @type {(review: Review, seat: number, name: string) => Child[]} */
export function opening(review, seat, name) {
  const own = review.seats[seat];
  const figure = own.tested && t("study.accuracy.of", { figure: accuracyOf(own) });
  return [
    h(
      "h2",
      { class: "heading-row" },
      h("span", {}, ...withNames(t("study.review_of", { name }), [{ name }])),
      " ",
      figure && h("small", { class: "accuracy" }, figure),
    ),
    h("p", {}, summary(review, seat)),
  ];
}

/** @type {(review: Review, names: string[]) => HTMLElement} */
export function accuracyPanel(review, names) {
  const rows = review.seats.map((own) => {
    const slips = slipsOf(review, own.seat).map(({ word, count }) =>
      t(`study.count.${word}`, { count }),
    );
    const untested = own.seen ? "study.count.untested" : "study.count.unseen";
    const none = t(own.tested ? "study.count.none" : untested);
    return h(
      "div",
      {},
      h("dt", {}, nameTag(names[own.seat]), " ", h("small", {}, slips.join(", ") || none)),
      h("dd", {}, own.tested ? accuracyOf(own) : "—"),
    );
  });
  return panel(
    t("study.accuracy"),
    h("dl", { class: "facts accuracies" }, ...rows),
    h("p", { class: "aside" }, t("study.accuracy.help")),
  );
}

/** @type {(review: Review, seat: number, judge: (number: number) => void) => HTMLElement} */
export function worstPanel({ notes, seats }, seat, judge) {
  const items = seats[seat].worst.map((number, rank) => {
    const note = notes[number - 1];
    const onclick = () => judge(number);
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
  const [own, lent] = [review.seats[seat], botsMoves(review, seat)];
  const byBot = points(lent.reduce((sum, { loss }) => sum + loss, 0));
  const [par, lost] = [own.par, own.lost].map(points);
  const [deal, end] = [own.deal, own.graph.at(-1) ?? 0].map(whole);
  // Chances that come back can be lost again. Taken apart, the sum would then leave 0 to 100.
  const swung = lost + byBot > deal;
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
  const play = swung
    ? [change("all", end - deal)]
    : [
        change("play", -lost),
        lent.length > 0 && change("bot", -byBot),
        change("later", end - deal + lost + byBot),
      ];
  const result = { 1: "won", 0.5: "drawn", 0: "lost" }[own.result ?? -1] ?? "stopped";
  return panel(
    t("study.luck"),
    h("p", { class: "intro" }, summary(review, seat)),
    h(
      "dl",
      { class: "facts breakdown" },
      row("par", `${par}%`),
      change("deal", deal - par),
      ...play,
      row(result, `${end}%`),
    ),
    h("p", { class: "aside" }, t("study.method"), swung && ` ${t("study.swings")}`),
  );
}
