/** Nine for children: numbers for cards, every gap in sight, and a counting question each turn. */

/** @import { Overlay } from "../../board/types.js" */
/** @import { Layout, Mark, Prompt, Regions, Spot } from "../../types.js" */
import { boxOf, centre, face, LAYER } from "../../board/geometry.js";
import { largeFan } from "../../board/large-fan.js";
import { rankOf, respell, SUIT_ORDER, suitOf, written } from "../../lib/cards.js";
import { classes } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { sentence } from "../../lib/notice.js";
import { speak } from "../../lib/speech.js";
import nine, { litPlaces } from "./layout.js";
import { numberFace, numberOf } from "./number-cards.js";

const MIDDLE = 9;
// In card widths: the part of a card that has its number and suit, and the least of the front row.
const CORNER = { w: 0.5, h: 0.78 };
const FRONT = 1.05;

/** @param {string} card */
const count = (card) => numberOf(rankOf(card));

/** The step that leads to a card from its neighbour in the row: 1, -1, or 0 for a nine. */
const stepTo = (/** @type {string} */ card) => Math.sign(count(card) - MIDDLE);

/** One question at a time, and a row before a new nine. */
const askedOf = (/** @type {readonly string[]} */ cards) => cards.find(stepTo) ?? cards[0];

/** @param {string} text one of the server's, with its courts as numbers */
const inNumbers = (text) => respell(text, (card) => count(card) + written(card).slice(-2));

/**
 * Four number lines on which no card hides another: under one another, or two by two.
 * @type {(regions: Regions, ranks: number) => (row: number, column: number) => Spot}
 */
function numberLines({ middle }, ranks) {
  const [{ side, w }] = [1, 2]
    .map((side) => {
      const fits = [middle.w / (side * (ranks * 1.06 + 0.3) - 0.3), middle.h / (4 / side) / 1.52];
      return { side, w: Math.min(...fits) };
    })
    .sort((a, b) => b.w - a.w);
  const { x, y } = centre(middle, w);
  const pitch = Math.min(w * 1.75, middle.h / (4 / side));
  return (row, column) => ({
    x:
      x +
      w *
        (((row % side) - (side - 1) / 2) * (ranks * 1.06 + 0.3) +
          (column - (ranks - 1) / 2) * 1.06),
    y: y + (Math.floor(row / side) - (4 / side - 1) / 2) * pitch,
    w,
  });
}

/** @type {(card: string) => Prompt} */
function question(card) {
  const [step, number] = [stepTo(card), count(card) - stepTo(card)];
  if (!step) return { yours: true, text: t("gentle.ask.nine"), note: t("gentle.nine") };
  const text = t(step > 0 ? "gentle.ask.more" : "gentle.ask.less", { number });
  return { yours: true, text, note: `${number} ${step > 0 ? "+" : "−"} 1 = ?` };
}

/** @param {string} card */
function answer(card) {
  const [step, number] = [stepTo(card), count(card)];
  const key = ["gentle.is.less", "gentle.is.nine", "gentle.is.more"][step + 1];
  return t(key, { number, from: number - step });
}

// The turn whose question has been spoken, and what was said of a deal's last move.
let asked = "";
let praise = { deal: "", text: "" };

/** @type {Overlay} */
const sums = {
  prompt(prompt, { deal, playable, catchingUp }) {
    if (!prompt.yours || !playable.length) {
      const stuck = deal.passing && deal.view?.turn === deal.seat && !catchingUp;
      const praised = !deal.outcome && !prompt.yours && praise.deal === deal.id && praise.text;
      return { ...prompt, text: inNumbers(stuck ? t("gentle.pass") : praised || prompt.text) };
    }
    const ask = question(askedOf(playable));
    const turn = `${deal.id} ${deal.view?.move}`;
    if (asked !== turn) speak(ask.text);
    asked = turn;
    const whose = deal.yours.length > 1 ? `${deal.seats[deal.seat ?? 0].name}: ` : "";
    return { ...ask, text: whose + ask.text };
  },

  onStep({ kind, seat, cards: [card] }, { deal }) {
    if (kind !== "lay" && kind !== "pass") return;
    praise = { deal: deal.id, text: card && seat === deal.seat ? answer(card) : "" };
    if (kind === "lay" && card) speak(praise.text || String(count(card)));
  },

  refusal: (why) => sentence(inNumbers(why)),
};

/** @type {Layout} */
export default {
  ...nine,
  look: "gentle",
  face: numberFace,
  spread: largeFan(CORNER, FRONT),
  speaks: true,
  overlay: sums,

  arrange({ table }, regions, offer) {
    /** @type {{ranks: string[], laid: string[]}} */
    const { ranks, laid } = table;
    const line = numberLines(regions, ranks.length);
    const spotOf = (/** @type {string} */ card) =>
      line(SUIT_ORDER.indexOf(suitOf(card)), ranks.indexOf(rankOf(card)));
    const playable = offer.plays.map(({ card }) => card);
    /** @type {(card: string) => Mark} */
    const gap = (card) => {
      const step = stepTo(card);
      const asked = card === askedOf(playable) && ["lit less", "lit", "lit more"][step + 1];
      const way = asked || (playable.includes(card) && "open");
      const look = classes("gap", `of-${suitOf(card)}`, way);
      const suit = step ? undefined : suitOf(card);
      return { box: boxOf(spotOf(card)), look, text: String(count(card)), suit };
    };
    const cards = SUIT_ORDER.flatMap((suit) => ranks.map((rank) => rank + suit));
    return {
      spots: { table: centre(regions.middle, line(0, 0).w) },
      sprites: laid.map((card) => ({
        ...face("table", card, spotOf(card), LAYER.table),
        look: card === laid.at(-1) ? "latest" : "",
      })),
      marks: cards.filter((card) => !laid.includes(card)).map(gap),
      tappables: litPlaces(offer, (card) => boxOf(spotOf(card))),
    };
  },
};
