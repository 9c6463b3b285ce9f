/** Nine for children: numbers for cards, every gap in sight, and a sum each turn. */

/** @import { Moment, Overlay } from "../../board/types.js" */
/** @import { Layout, Mark, Regions, Spot } from "../../types.js" */
import { boxOf, centre, face, LAYER } from "../../board/geometry.js";
import { largeFan } from "../../board/large-fan.js";
import { rankOf, SUIT_ORDER, suitOf } from "../../lib/cards.js";
import { classes } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { hush, inWords, speak } from "../../lib/speech.js";
import nine, { litPlaces } from "./layout.js";
import { numberFace } from "./number-cards.js";
import { count, stepTo, Turn } from "./turn.js";

// In card widths: the part of a card that has its number and suit, and the least of the front row.
const CORNER = { w: 0.5, h: 0.78 };
const FRONT = 1.05;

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

/** @type {{key: string, turn: Turn, spoken: boolean} | undefined} */
let current;
/** What was said of a deal's last move. */
let praise = { deal: "", text: "" };

/** @type {(child: string, laid: string[], playable: string[]) => Turn} It lasts until a card is laid. */
function turnAt(child, laid, playable) {
  const key = JSON.stringify([child, laid, playable]);
  if (current?.key !== key) {
    // Not at random, so that a reload asks the same.
    const chance = laid.reduce((sum, card, at) => sum + count(card) * (at + 1), 0);
    current = { key, turn: new Turn(child, playable, chance), spoken: false };
  }
  return current.turn;
}

/** An answer to a tap does not wait behind older lines. */
function reply(/** @type {string} */ text) {
  hush();
  speak(inWords(text));
}

/** @type {(now: Moment) => boolean} */
const stuck = ({ deal, catchingUp }) =>
  deal.passing && deal.view?.turn === deal.seat && !catchingUp;

/** @type {Overlay} */
const sums = {
  prompt(prompt, now) {
    const { deal, playable } = now;
    if (!prompt.yours || !playable.length || !current) {
      const praised = !deal.outcome && !prompt.yours && praise.deal === deal.id && praise.text;
      return { ...prompt, text: stuck(now) ? t("gentle.pass") : praised || prompt.text };
    }
    const { words, figures, child, tapped } = current.turn;
    if (!current.spoken) speak(words);
    current.spoken = true;
    return { yours: true, text: child && !tapped ? `${child}: ${words}` : words, note: figures };
  },

  // No tap gets a buzz or a notice: the reply takes the question's place, and the sum stays.
  stops(card, now) {
    const turn = now.playable.length ? current?.turn : undefined;
    if (turn?.tap(card)) return false;
    const waits = now.deal.view?.turn === now.deal.seat && !now.catchingUp;
    if (!now.deal.outcome) reply(turn?.words ?? t(waits ? "gentle.pass" : "gentle.wait"));
    return true;
  },

  onStep({ kind, cards: [card] }, { deal }) {
    if (kind !== "lay" && kind !== "pass") return;
    const own = card && current?.turn.playable.includes(card) ? current.turn : undefined;
    praise = { deal: deal.id, text: (card && own?.verdict(card)) || "" };
    if (own) current = undefined;
    if (praise.text) reply(praise.text);
    else if (card) speak(String(count(card)));
  },
};

/** @type {Layout} */
export default {
  ...nine,
  look: "gentle",
  face: numberFace,
  spread: largeFan(CORNER, FRONT),
  numbered: true,
  speaks: true,
  overlay: sums,

  arrange({ table }, regions, offer, names) {
    /** @type {{ranks: string[], laid: string[]}} */
    const { ranks, laid } = table;
    const line = numberLines(regions, ranks.length);
    const spotOf = (/** @type {string} */ card) =>
      line(SUIT_ORDER.indexOf(suitOf(card)), ranks.indexOf(rankOf(card)));
    const playable = offer.plays.map(({ card }) => card);
    const child = names[regions.near] === t("web.you") ? "" : names[regions.near];
    const turn = playable.length ? turnAt(child, laid, playable) : undefined;
    const hidesPlayable = turn && !turn.showsCards;
    /** @type {(card: string) => Mark} */
    const gap = (card) => {
      const step = stepTo(card);
      const by = turn?.sum.level === 1 && ["less", "", "more"][step + 1];
      const asked = turn?.showsGap && card === turn.card && classes("lit", by);
      const way = asked || (!hidesPlayable && playable.includes(card) && "open");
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
      tappables: hidesPlayable ? [] : litPlaces(offer, (card) => boxOf(spotOf(card))),
      hidesPlayable,
    };
  },
};
