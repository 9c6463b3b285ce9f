/** Seats people round the top and sides of the play area; what is left is the middle. */

/** @import { Box, Measured, Place, Regions, Spot, Sprite } from "../types.js" */
import { range } from "../lib/dom.js";
import { back, centre, clamp, inset, LAYER, pile, TALL } from "./geometry.js";

// A seat's box, in ems of the board. styles/seats.css draws within it.
const SEAT = { narrowest: 3.6, widest: 8, tall: 5.3, compact: 3.7 };
const RIM = 6;
const WIDEST_MIDDLE = 64;

/**
 * @param {Measured} measured
 * @param {number} players
 * @param {number} near the seat at the bottom
 * @returns {Regions}
 */
export function regionsFor({ playArea, hand, own, corner, em }, players, near) {
  const others = players - 1;
  const low = playArea.h < 19 * em;
  const roomy = playArea.w > 44 * em && !low;
  const top = inset(playArea, 0, corner, 0, corner);
  const spacious = roomy ? others < 8 : others < 4 && playArea.h > 27 * em;
  const seatEm = em * (spacious ? (roomy ? 1.25 : 1.12) : 1);
  const fit = Math.floor(top.w / (SEAT.narrowest * seatEm));
  const crowd = Math.ceil((others - (others > fit ? fit - 1 : fit)) / 2);
  const side = Math.max(0, crowd, roomy ? Math.floor((others + 0.5) / 4) : 0);
  const across = others - 2 * side;
  const compact = low || (side > 0 && playArea.h < (side + 1) * SEAT.tall * seatEm);
  const tall = (compact ? SEAT.compact : SEAT.tall) * seatEm;
  const wide = Math.min(SEAT.widest * seatEm, top.w / across);
  const flank = side ? (roomy ? 6.8 : 4.2) * seatEm : 0;
  const pitch = Math.min(top.w / across, (roomy ? 14 : 11) * seatEm);
  const drop = (playArea.h - tall) / Math.max(side, 1);

  /** @type {(x: number, row: number) => Box} */
  const onFlank = (x, row) => ({
    x,
    y: playArea.y + tall + row * drop + (drop - tall) / 2,
    w: flank,
    h: tall,
  });
  const clockwise = [
    own,
    ...range(side).map((row) => onFlank(playArea.x, side - 1 - row)),
    ...range(across).map((column) => {
      const x = top.x + top.w / 2 + (column - (across - 1) / 2) * pitch - wide / 2;
      return { x, y: playArea.y, w: wide, h: tall };
    }),
    ...range(side).map((row) => onFlank(playArea.x + playArea.w - flank, row)),
  ];
  const gap = (roomy ? 0.6 : 0.3) * em;
  const edge = Math.max(flank + gap, roomy ? RIM * em : 0, (playArea.w - WIDEST_MIDDLE * em) / 2);
  return {
    em,
    seatEm,
    near,
    compact,
    hand,
    card: clamp(40, hand.h / (TALL * 0.9), hand.w / 3.7),
    seats: range(players).map((seat) => clockwise[(seat - near + players) % players]),
    middle: inset(playArea, tall + gap, edge, low ? gap : 0.7 * em, edge),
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
