/** Koloda's art: one hidden sprite, and two-node pictures that refer to it. Needs art.css. */

import { isJoker } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { largePrint, settings } from "../lib/settings.js";
import { BACKS } from "./backs.js";
import { COURT_CLIP, cardParts, jokerFace } from "./cards.js";
import { courtParts } from "./courts.js";
import { emblemParts } from "./emblems.js";
import { suitParts } from "./glyphs.js";
import { largeFace } from "./large-cards.js";
import { ornamentParts } from "./ornament.js";

const SVG = "http://www.w3.org/2000/svg";
const CARD_BOX = "0 0 100 140";

/** @type {Element | undefined} */
let sprite;

/** @type {(parts: Record<string, string>) => string} */
const symbolsOf = (parts) =>
  Object.entries(parts)
    .map(([id, markup]) => `<symbol id="art-${id}" overflow="visible">${markup}</symbol>`)
    .join("");

/** @type {(parts: Record<string, string>, before?: string) => Element} */
function parse(parts, before = "") {
  const svg = `<svg xmlns="${SVG}" id="art-sprite" width="0" height="0" aria-hidden="true">`;
  const markup = `${svg}${before}${symbolsOf(parts)}</svg>`;
  return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
}

/** Adds the sprite to the document. Later calls do nothing. */
export function installArt() {
  if (sprite) return;
  const parts = [suitParts, ornamentParts, courtParts, cardParts, emblemParts].map((all) => all());
  sprite = parse(Object.assign({}, ...parts));
  const clips = parse({}, COURT_CLIP);
  clips.id = "art-clips";
  document.body.append(sprite, clips);
  useChosenBack();
  addEventListener("settings", useChosenBack);
}

/** @type {(id: string, draw: () => string) => string} Gives the id, drawing the part at first use. */
function drawn(id, draw) {
  if (!sprite?.querySelector(`#art-${id}`)) sprite?.append(...parse({ [id]: draw() }).children);
  return id;
}

/** @type {CSSStyleRule | undefined} */
let backRule;
let backInUse = "";

/**
 * A table has dozens of backs, and each `<use>` of one would be hundreds of nodes to style.
 * So the chosen back is one image, which they all share.
 */
function useChosenBack() {
  if (backInUse === settings.back) return;
  backInUse = settings.back;
  const [sheet] = document.styleSheets;
  backRule ??= /** @type {CSSStyleRule} */ (sheet.cssRules[sheet.insertRule(".art-back {}")]);
  const parts =
    symbolsOf(ornamentParts()) + BACKS[settings.back]().replace("var(--art-stock)", "none");
  const svg = `<svg xmlns="${SVG}" viewBox="${CARD_BOX}" stroke-linecap="round" stroke-linejoin="round">${parts}</svg>`;
  backRule.style.backgroundImage = `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}

/** @type {(id: string, markup: string) => void} */
export function addPart(id, markup) {
  sprite?.append(...parse({ [id]: markup }).children);
}

/**
 * @param {string} id
 * @param {string} viewBox
 * @param {string} classes
 * @returns {SVGSVGElement}
 */
export function picture(id, viewBox, classes) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("class", `art ${classes}`);
  svg.setAttribute("aria-hidden", "true");
  const use = document.createElementNS(SVG, "use");
  use.setAttribute("href", `#art-${id}`);
  svg.append(use);
  return svg;
}

/** @param {string} card such as "10H", "QS" or "RJ" */
export function cardFace(card) {
  const usual = () => (isJoker(card) ? drawn(card, () => jokerFace(card)) : card);
  const id = largePrint() ? drawn(`large-${card}`, () => largeFace(card)) : usual();
  return picture(id, CARD_BOX, "art-card");
}

/** @param {string} [name] one of those to choose from; otherwise the chosen one */
export const cardBack = (name) =>
  name
    ? picture(drawn(`back-${name}`, BACKS[name]), CARD_BOX, "art-card")
    : h("div", { class: "art art-card art-back" });

/**
 * One em square, in the suit's colour unless `color` is set on it.
 * @param {string} suit "C", "D", "H", "S" or "joker"
 */
export const suitMark = (suit) => picture(suit, "-11 -11 22 22", `art-suit art-${suit}`);

/**
 * Crops to cover a box that is not 4:3.
 * @param {string} name a game whose picture has been added
 */
export function gamePicture(name) {
  const svg = picture(`game-${name}`, "0 0 160 120", "art-game");
  svg.setAttribute("preserveAspectRatio", "xMidYMid slice");
  return svg;
}

/** @param {string} name "logo", "cap", "epaulette" or "bot" */
export const emblem = (name) => picture(`emblem-${name}`, "0 0 64 64", "art-emblem");
