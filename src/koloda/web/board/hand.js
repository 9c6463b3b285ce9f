/** Everyone's cards: the player's own, face up and answering to touch, and the others' backs. */

import { LARGE_INDEX } from "../art/large-cards.js";
/** @import { Arrangement, Layout, Regions, Scene, Spot, Sprite } from "../types.js" */
/** @import { CardButton } from "./card-buttons.js" */
/** @import { MoveInput } from "./move-input.js" */
import { spoken, suitOf } from "../lib/cards.js";
import { classes } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { largePrint } from "../lib/settings.js";
import { raise, spread } from "./fan.js";
import { back, boxOf, clamp, face, LAYER, TALL } from "./geometry.js";
import { asHeld } from "./hand-order.js";
import { largeFan } from "./large-fan.js";
import { heldAt, smallFan } from "./regions.js";

const spreadLarge = largeFan(LARGE_INDEX, 1);

/**
 * @param {Scene} scene
 * @param {Regions} regions
 * @param {Layout} layout
 * @param {Arrangement} middle
 * @param {MoveInput} input
 * @returns {{sprites: Sprite[], buttons: CardButton[]}}
 */
export function ownHand(scene, regions, layout, middle, input) {
  const cards = asHeld(scene.hand, layout, scene);
  const { deal, offer } = input;
  const asked =
    !middle.hidesPlayable &&
    (offer.plays.length > 0 || (deal?.asked.includes(regions.near) && !middle.tappables?.length));
  const lit = (/** @type {string} */ card) => !middle.hidesPlayable && input.playable(card);
  const trump = layout.trump?.(scene);
  const fan = layout.spread ?? (largePrint() ? spreadLarge : spread);
  const spots = fan(regions.hand, cards.length, regions.card);
  const lifts = cards.map((card, at) => {
    const waits = input.waits(card);
    if (waits ? !waits.on : input.chosen(card)) return 0.22;
    return spots[at].rows === 1 && lit(card) ? 0.09 : 0;
  });
  const raised = raise(spots, lifts);
  const laid = spots.map(({ strip }, at) => {
    const card = cards[at];
    const waits = input.waits(card);
    const chosen = input.chosen(card);
    const playable = lit(card);
    const target = middle.targets?.find(({ key }) => key === waits?.on);
    const look = waits ? "waiting" : chosen ? "chosen" : playable ? "playable" : asked && "dim";
    const label = [
      spoken(card),
      suitOf(card) === trump && t("web.card.trump"),
      waits ? t("web.card.waiting") : playable && t("web.card.playable"),
    ];
    return {
      sprite: {
        ...face(regions.near, card, target?.over ?? raised[at], LAYER.hand + at),
        look: classes(look, suitOf(card) === trump && "trump"),
      },
      button: {
        key: card,
        box: target ? boxOf(target.over) : strip,
        label: label.filter(Boolean).join(", "),
        live: middle.hidesPlayable || playable,
        pressed: chosen || undefined,
        drags: true,
        act: () => input.tap(card),
      },
    };
  });
  return { sprites: laid.map(({ sprite }) => sprite), buttons: laid.map(({ button }) => button) };
}

/** @type {(scene: Scene, regions: Regions, drawn: number[]) => Sprite[]} */
export function hiddenHands(scene, regions, drawn) {
  return scene.counts.flatMap((count, seat) => {
    if (drawn.includes(seat)) return [];
    if (seat !== regions.near) return smallFan(regions, seat, count);
    if (seat === scene.seat) return [];
    const backs = spread(regions.hand, Math.min(count, 9), regions.card);
    return backs.map(({ spot }, at) => back(seat, at, spot, LAYER.hand));
  });
}

/** @type {(sprites: Sprite[], scene: Scene | null, regions: Regions) => Sprite[]} With any card that is held up. */
export function withShown(sprites, scene, regions) {
  const { seat = null, cards: [card] = [] } = scene?.shown ?? {};
  if (seat === null || !card) return sprites;
  const aside = sprites.some(({ place }) => place === "table");
  const shown = face(seat, card, heldUp(regions, seat, aside), LAYER.shown);
  return [
    ...sprites.filter(({ key }) => key !== shown.key),
    { ...shown, home: heldAt(regions, seat), look: "whole latest" },
  ];
}

/** @type {(regions: Regions, seat: number, aside: boolean) => Spot} `aside`: so as not to seem a cover */
function heldUp(regions, seat, aside) {
  const { middle, card, near } = regions;
  const w = Math.min(card * 0.8, middle.h / TALL);
  const { x } = heldAt(regions, seat);
  const y = middle.y + middle.h / 2;
  if (!aside) return { x: clamp(middle.x + middle.w * 0.35, x, middle.x + middle.w * 0.65), y, w };
  const towards = (seat === near ? 1 : -1) * Math.min(w / 2, (middle.h - w * TALL) / 2);
  return { x: middle.x + middle.w * 0.82, y: y + towards, w, angle: 6 };
}
