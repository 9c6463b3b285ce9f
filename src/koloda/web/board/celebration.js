/** The end of a deal: confetti for a win, and the cap dropped on the fool. */

/** @import { Deal } from "../types.js" */
import { suitMark } from "../art/index.js";
import { SUITS } from "../lib/cards.js";
import { h, range } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { reducedMotion } from "../lib/settings.js";
import { vibrate } from "../lib/vibration.js";

const PIECES = 36;
const COLOURS = ["#ffd463", "#ff6a5e", "#fbefd0", "#7cc0ff", "#f2b632"];

/** For the space that a winner's hand has left. The prompt has said it to a screen reader. */
export const victory = () =>
  h("div", { class: "victory", "aria-hidden": "true" }, icon("cup"), t("web.victory"));

/** @type {(least: number, most: number) => number} */
const between = (least, most) => least + Math.random() * (most - least);

/** @type {(board: HTMLElement, deal: Deal, width: number) => void} If one of the player's seats won. */
export function cheer(board, { outcome, yours }, width) {
  if (!yours.some((seat) => outcome?.winners.includes(seat))) return;
  confetti(board, width);
  vibrate("win");
}

/** @type {(board: HTMLElement, middle: {x: number, y: number}) => void} */
export function dropCaps(board, middle) {
  const { x, y } = board.getBoundingClientRect();
  for (const cap of board.querySelectorAll(".capped .cap"))
    dropCap(cap, { x: x + middle.x, y: y + middle.y });
}

/** Thrown up from both bottom corners. */
function confetti(/** @type {HTMLElement} */ board, /** @type {number} */ width) {
  if (reducedMotion.matches) return;
  const height = board.clientHeight;
  const layer = board.appendChild(h("div", { class: "confetti", "aria-hidden": "true" }));
  const falls = range(PIECES).map((index) => {
    const piece = layer.appendChild(h("span", {}, suitMark(SUITS[index % SUITS.length])));
    piece.style.color = COLOURS[index % COLOURS.length];
    const [start, way] = index % 2 ? [0, 1] : [width, -1];
    const [reach, peak] = [way * between(0.1, 0.8) * width, between(0.03, 0.5) * height];
    const [spin, size] = [between(-500, 500), between(0.7, 1.5)];
    /** @type {(part: number, y: number) => string} */
    const at = (part, y) =>
      `translate(${start + reach * part}px,${y}px) rotate(${spin * part ** 3}deg) scale(${size})`;
    return piece.animate(
      [
        { transform: at(0, height * 0.85), opacity: 0, easing: "cubic-bezier(.1,.7,.3,1)" },
        { transform: at(0.8, peak), opacity: 1, offset: 0.32, easing: "ease-in" },
        { opacity: 1, offset: 0.85 },
        { transform: at(1.15, peak + height * 0.5), opacity: 0 },
      ],
      { duration: between(1800, 2500), delay: between(0, 350), fill: "both" },
    ).finished;
  });
  Promise.allSettled(falls).then(() => layer.remove());
}

/**
 * Shows the cap large over the table, and then sets it on its wearer.
 * @type {(cap: Element, over: {x: number, y: number}) => void} `over` is a point of the screen
 */
function dropCap(cap, over) {
  if (reducedMotion.matches) return void cap.animate({ opacity: [0, 1] }, 400);
  const { x, y, width, height } = cap.getBoundingClientRect();
  const translate = `${over.x - x - width / 2}px ${over.y - y - height / 2}px`;
  cap.animate(
    [
      { translate, scale: 0, rotate: "-30deg", easing: "cubic-bezier(.3,1.5,.5,1)" },
      { translate, scale: 3.2, rotate: "10deg", offset: 0.25, easing: "ease-in-out" },
      { translate, scale: 3.2, rotate: "-10deg", offset: 0.45, easing: "ease-in-out" },
      { translate: "0 -1em", scale: 1.5, rotate: "14deg", offset: 0.82, easing: "ease-in" },
      { translate: "0 0.2em", scale: "1.15 0.85", offset: 0.92 },
    ],
    { duration: 1600, delay: 150, fill: "backwards" },
  );
}
