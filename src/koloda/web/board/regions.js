/** Seats people in an arc round the top and sides of the table; what is left is the middle. */

/** @import { Box, Measured, Place, Regions, Spot, Sprite } from "../types.js" */
import { range } from "../lib/dom.js";
import { back, centre, clamp, inset, LAYER, pile, TALL } from "./geometry.js";

// A seat's box, in its own ems, and how far down it the rim passes. styles/seats.css draws within it.
const SEAT = { narrowest: 3.7, widest: 8, tall: 6.2, compact: 4.3, rim: 0.42 };
const WIDEST_MIDDLE = 64;

/**
 * How many sit along each side, and how large all are drawn.
 * @type {(measured: Measured, others: number, roomy: boolean) => {side: number, seatEm: number, compact: boolean}}
 */
function seating({ playArea, corner, em }, others, roomy) {
  const low = playArea.h < 19 * em;
  const spacious = roomy ? others < 8 : others < 4 && playArea.h > (others < 3 ? 24 : 27) * em;
  for (let seatEm = em * (spacious ? (roomy ? 1.2 : 1.14) : 1); ; seatEm *= 0.95) {
    const fit = Math.max(2, Math.floor((playArea.w - 2 * corner) / (SEAT.narrowest * seatEm)));
    const crowd = Math.ceil((others - (others > fit ? fit - 1 : fit)) / 2);
    const side = Math.max(0, crowd, roomy ? Math.floor((others + 0.5) / 4) : 0);
    const each = playArea.h / (side + (side ? 1.3 : 1)) / seatEm;
    if (each >= SEAT.compact || seatEm < em / 2)
      return { side, seatEm, compact: low || each < SEAT.tall };
  }
}

/**
 * @param {Measured} measured
 * @param {number} players
 * @param {number} near the seat at the bottom
 * @returns {Regions}
 */
export function regionsFor(measured, players, near) {
  const { playArea, hand, own, corner, em } = measured;
  const others = players - 1;
  const roomy = playArea.w > 40 * em && playArea.h >= 19 * em;
  const { side, seatEm, compact } = seating(measured, others, roomy);
  const across = others - 2 * side;
  const tall = (compact ? SEAT.compact : SEAT.tall) * seatEm;
  const flank = side ? (roomy ? 6.4 : 4.2) * seatEm : 0;

  // The table's far end is half an ellipse. A small screen shows only the middle of it.
  const axis = playArea.x + playArea.w / 2;
  const radius = roomy ? playArea.w / 2 - 3.2 * seatEm : playArea.w * 0.62;
  const curve = roomy ? Math.min(playArea.h * 0.5, radius * 0.6) : (compact ? 4 : 6.5) * em;
  const dropAt = (/** @type {number} */ x) =>
    curve * (1 - Math.sqrt(Math.max(0, 1 - ((x - axis) / radius) ** 2)));

  const row = Math.min(playArea.w - 2 * corner, roomy && side ? radius * 1.75 : Infinity);
  const pitch = Math.min(row / across, (roomy ? 15 : 11) * seatEm);
  const wide = Math.min(SEAT.widest * seatEm, pitch);
  const top = range(across).map((column) => {
    const x = axis + (column - (across - 1) / 2) * pitch;
    return { x: x - wide / 2, y: playArea.y + dropAt(x), w: wide, h: tall };
  });
  const below = top[0].y + tall;
  const start = top[0].x < playArea.x + flank ? below : top[0].y + tall / 2;
  const step = (playArea.y + playArea.h - start) / Math.max(side, 1);
  /** @type {(x: number, row: number) => Box} */
  const onFlank = (x, row) => ({
    x,
    y: start + row * step + Math.max(0, step - tall) * 0.3,
    w: flank,
    h: Math.min(tall, step),
  });
  const clockwise = [
    own,
    ...range(side).map((row) => onFlank(playArea.x, side - 1 - row)),
    ...top,
    ...range(side).map((row) => onFlank(playArea.x + playArea.w - flank, row)),
  ];
  const gap = (roomy ? 0.6 : 0.2) * em;
  const edge = Math.max(flank + gap, roomy ? 5.5 * em : 0, (playArea.w - WIDEST_MIDDLE * em) / 2);
  const y = playArea.y + tall * SEAT.rim;
  return {
    em,
    seatEm,
    near,
    compact,
    hand,
    card: clamp(40, hand.h / (TALL * 0.9), hand.w / 3.7),
    seats: range(players).map((seat) => clockwise[(seat - near + players) % players]),
    middle: inset(playArea, below - playArea.y + gap, edge, (compact ? 0.3 : 0.7) * em, edge),
    table: { x: axis - radius, y, w: 2 * radius, h: hand.y + hand.h - y + 8 * em, curve },
  };
}

/**
 * Where a seat's cards are held.
 * @type {(regions: Regions, seat: number) => Spot}
 */
export function heldAt(regions, seat) {
  if (seat === regions.near) return centre(regions.hand, regions.card);
  const box = regions.seats[seat];
  const w = regions.seatEm * (regions.compact ? 1.45 : 1.9);
  return { x: box.x + box.w / 2, y: box.y + regions.seatEm * (regions.compact ? 1.3 : 1.75), w };
}

/**
 * A little fan of backs, spread behind a player's portrait.
 * @type {(regions: Regions, seat: number, count: number) => Sprite[]}
 */
export function smallFan(regions, seat, count) {
  const { x, y, w } = heldAt(regions, seat);
  const reach = Math.min(regions.seats[seat].w / 2 - w * 0.75, w * 1.15);
  const shown = Math.min(count, reach < w * 0.6 ? 5 : 8);
  return range(shown).map((index) => {
    const along = shown > 1 ? (index / (shown - 1)) * 2 - 1 : 0.9;
    const open = along * Math.min(1, 0.45 + shown / 12);
    const spot = { x: x + open * reach, y: y + open * open * w * 0.25, w, angle: open * 32 };
    return back(/** @type {Place} */ (seat), index, spot, LAYER.fan);
  });
}

/**
 * A squared-up pile at a player's shoulder.
 * @type {(regions: Regions, seat: number, count: number) => Sprite[]}
 */
export function smallPile(regions, seat, count) {
  const { x, y, w } = heldAt(regions, seat);
  const aside = Math.min(regions.seats[seat].w / 2 - w * 0.6, w * 0.95);
  return pile(seat, count, { x: x - aside, y: y + w * 0.1, w: w * 1.1, angle: -10 }, LAYER.fan);
}
