/** The table with every hand open: the other players stand in rows, each beside their cards. */

import { LARGE_INDEX } from "../art/large-cards.js";
import { spoken } from "../lib/cards.js";
import { range } from "../lib/dom.js";
import { largePrint } from "../lib/settings.js";
/** @import { OpenHands } from "./types.js" */
/** @import { Box, Layout, Regions, Scene, Spot } from "../types.js" */
import { spread } from "./fan.js";
import { face, inset, LAYER, TALL } from "./geometry.js";
import { asHeld } from "./hand-order.js";
import { regionsFor } from "./regions.js";

// A corner index, in card widths; and a compact seat, in its ems.
const index = () => (largePrint() ? LARGE_INDEX : { w: 0.34, h: 0.56 });
const SEAT = { wide: 4.3, tall: 4.1 };
const USUAL_HAND = 7;

/** @typedef {Regions & {handBoxes: Box[], axis: number}} OpenRegions Hands are centred on `axis` if they can be. */

/** @type {(box: Box, count: number) => {rows: number, perRow: number, w: number}} */
const fit = (box, count) =>
  [1, 2, 3]
    .map((rows) => {
      const perRow = Math.ceil(count / rows);
      const across = box.w / (1 + (perRow - 1) * index().w);
      return { rows, perRow, w: Math.min(across, box.h / (TALL + (rows - 1) * index().h)) };
    })
    .reduce((best, next) => (next.w > best.w ? next : best));

/** @type {(box: Box, count: number, axis: number) => Spot[]} */
function spotsIn(box, count, axis) {
  const { rows, perRow, w } = fit(box, count);
  const step = Math.min(w * 1.06, (box.w - w) / Math.max(perRow - 1, 1));
  const first = Math.max(box.x + w / 2, axis - ((perRow - 1) * step) / 2);
  return range(count).map((at) => ({
    x: first + (at % perRow) * step,
    y: box.y + box.h / 2 + (Math.floor(at / perRow) - (rows - 1) / 2) * w * index().h,
    w,
  }));
}

/** @type {(...measures: Parameters<typeof regionsFor>) => OpenRegions} */
function openRegionsFor(measured, players, near) {
  const regions = regionsFor(measured, players, near);
  const { playArea, em } = measured;
  const plans = range(Math.min(players - 1, 4)).map((more) => {
    const columns = more + 1;
    const rows = Math.ceil((players - 1) / columns);
    const h = Math.min(7 * em, (playArea.h * Math.min(0.2 + rows * 0.08, 0.5)) / rows);
    const w = Math.min(27 * em, playArea.w / columns);
    const seatEm = Math.min(em, h / SEAT.tall, w / SEAT.wide / 2.6);
    const handBox = inset({ x: 0, y: 0, w, h }, 0.15 * em, 0.3 * em, 0.15 * em, SEAT.wide * seatEm);
    const merit = (fit(handBox, USUAL_HAND).w * seatEm) / (rows + 3);
    return { columns, rows, w, h, seatEm, handBox, merit };
  });
  const { columns, rows, w, h, seatEm, handBox } = plans.reduce((best, plan) =>
    plan.merit > best.merit ? plan : best,
  );
  const corners = range(players).map((seat) => {
    const at = (seat - near - 1 + players) % players;
    const x = playArea.x + playArea.w / 2 + ((at % columns) - columns / 2) * w;
    return { x, y: playArea.y + Math.floor(at / columns) * h };
  });
  const size = { w: SEAT.wide * seatEm, h: SEAT.tall * seatEm };
  const side = playArea.w > 44 * em ? 6 * em : 0.3 * em;
  return {
    ...regions,
    seatEm,
    compact: true,
    table: null,
    axis: players === 2 ? playArea.x + playArea.w / 2 : 0,
    seats: corners.map(({ x, y }, seat) =>
      seat === near ? regions.seats[near] : { ...size, x, y: y + (h - size.h) * 0.3 },
    ),
    handBoxes: corners.map(({ x, y }) => ({ ...handBox, x: x + handBox.x, y: y + handBox.y })),
    middle: inset(playArea, rows * h + 0.4 * em, side, 0.4 * em, side),
  };
}

/** @type {(of: OpenHands["of"]) => OpenHands} Only the pages that call this fetch this file. */
export const openHands = (of) => ({ of, layout: openLayout });

/** @type {(layout: Layout) => Layout} */
function openLayout(layout) {
  /** @type {(scene: Scene) => string[][]} */
  const handsOf = (scene) => scene.open.map((hand) => asHeld(hand, layout, scene));
  return {
    ...layout,
    regions: openRegionsFor,

    follow(scene, step) {
      const { source, target, cards } = step;
      const hands = scene.open;
      if (typeof source === "number") {
        hands[source] = hands[source].filter((card) => !cards.includes(card));
      }
      if (typeof target === "number") hands[target].push(...cards.filter((card) => card !== null));
      layout.follow(scene, step);
    },

    arrange(scene, regions, offer, names) {
      const middle = layout.arrange(scene, regions, offer, names);
      const { handBoxes, axis, near } = /** @type {OpenRegions} */ (regions);
      const open = handsOf(scene).flatMap((hand, seat) => {
        if (seat === near && layout.order) return [];
        const spots =
          seat === near
            ? spread(regions.hand, hand.length, regions.card).map(({ spot }) => spot)
            : spotsIn(handBoxes[seat], hand.length, axis);
        return hand.map((card, at) => face(seat, card, spots[at], LAYER.fan + at));
      });
      const rest = middle.sprites.filter(({ place }) => typeof place !== "number");
      return { ...middle, sprites: [...rest, ...open], drawn: range(names.length) };
    },

    describe: (scene, names) => [
      ...layout.describe(scene, names),
      ...handsOf(scene).flatMap((hand, seat) =>
        hand.length ? [`${names[seat]}: ${hand.map(spoken).join(", ")}`] : [],
      ),
    ],
  };
}
