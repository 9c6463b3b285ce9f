/** Everyone's cards: the player's own, face up and answering to touch, and the others' backs. */

/** @import { Arrangement, Layout, Room, Scene, Spot, Sprite } from "../types.js" */
/** @import { Grip } from "./grips.js" */
/** @import { Intent } from "./intent.js" */
import { spoken, suitOf } from "../lib/cards.js";
import { classes } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spread } from "./fan.js";
import { back, clamp, face, LAYER, TALL } from "./geometry.js";
import { heldAt, smallFan } from "./room.js";

/**
 * @param {Scene} scene
 * @param {Room} room
 * @param {Layout} layout
 * @param {Arrangement} middle
 * @param {Intent} intent
 * @returns {{sprites: Sprite[], grips: Grip[]}}
 */
export function ownHand(scene, room, layout, middle, intent) {
  const cards = [...scene.hand].sort(layout.order?.(scene));
  const { deal, offer } = intent;
  const asked =
    offer.plays.length > 0 || (deal?.asked.includes(room.near) && !middle.handles?.length);
  const trump = layout.trump?.(scene);
  const spots = (layout.spread ?? spread)(room.hand, cards.length, room.card);
  const laid = spots.map(({ spot, strip, rows }, at) => {
    const card = cards[at];
    const waits = intent.waits(card);
    const chosen = intent.picked.includes(card) || intent.aiming === card || intent.sent.has(card);
    const playable = intent.playable(card);
    // In more rows than one, a raised card would hide the index behind it.
    const lift = rows > 1 ? 0 : chosen || waits ? 0.22 : playable ? 0.09 : 0;
    const target = middle.targets?.find(({ key }) => key === waits?.on);
    const raised = { ...spot, y: spot.y - lift * spot.w };
    const look = waits ? "waiting" : chosen ? "chosen" : playable ? "playable" : asked && "dim";
    const label = [
      spoken(card),
      suitOf(card) === trump && t("web.card.trump"),
      waits ? t("web.card.waiting") : playable && t("web.card.playable"),
    ];
    return {
      sprite: {
        ...face(room.near, card, target?.over ?? raised, LAYER.hand + at),
        look: classes(look),
      },
      grip: {
        key: card,
        box: strip,
        label: label.filter(Boolean).join(", "),
        live: playable,
        pressed: chosen || undefined,
        drags: true,
        act: () => intent.tap(card),
      },
    };
  });
  return { sprites: laid.map(({ sprite }) => sprite), grips: laid.map(({ grip }) => grip) };
}

/** @type {(scene: Scene, room: Room, drawn: number[]) => Sprite[]} */
export function hiddenHands(scene, room, drawn) {
  const sprites = scene.counts.flatMap((count, seat) => {
    if (drawn.includes(seat)) return [];
    if (seat !== room.near) return smallFan(room, seat, count);
    if (seat === scene.seat) return [];
    const backs = spread(room.hand, Math.min(count, 9), room.card);
    return backs.map(({ spot }, at) => back(seat, at, spot, LAYER.hand));
  });
  const { seat = null, cards = [] } = scene.shown ?? {};
  if (seat === null || seat === scene.seat || !cards[0]) return sprites;
  return [
    ...sprites,
    { ...face(seat, cards[0], heldUp(room, seat), LAYER.shown), home: heldAt(room, seat) },
  ];
}

/** @type {(room: Room, seat: number) => Spot} */
function heldUp(room, seat) {
  const { middle, card } = room;
  const w = Math.min(card * 0.8, middle.h / TALL);
  const { x } = heldAt(room, seat);
  const y = middle.y + middle.h / 2;
  return { x: clamp(middle.x + middle.w * 0.35, x, middle.x + middle.w * 0.65), y, w };
}
