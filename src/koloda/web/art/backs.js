/** The backs to choose from, each after a Russian craft, on a 100 by 140 card. */

import { STOCK } from "./cards.js";
import { berries, flower, leaf, medallion, ring, scroll, sparkle } from "./ornament.js";
import {
  around,
  at,
  beads,
  CREAM,
  disc,
  faint,
  GOLD,
  INK,
  line,
  mirrored,
  NAVY,
  RED,
  shape,
  twoWay,
  use,
  WHITE,
} from "./svg.js";

const COBALT = "#1c4aa8";
const SKY = "#8db4ec";
const LEAF = "#4d9a55";

/** @type {(border: string, field: string, trim: string, ...picture: string[]) => string} */
const framed = (border, field, trim, ...picture) =>
  STOCK +
  `<rect x="4" y="4" width="92" height="132" rx="4.5" fill="${border}"/>` +
  `<rect x="10" y="10" width="80" height="120" rx="2" fill="${field}" stroke="${trim}"/>` +
  twoWay(beads("M7 7H93", trim, 1.9, 4.3), beads("M7 7V133", trim, 1.9, 4.2)) +
  picture.join("");

/** @type {(...parts: string[]) => string} Round the middle of the card, in all four quarters. */
const fourWay = (...parts) => twoWay(at(mirrored(...parts), 50, 70));

/** Gold and red on black. */
const khokhloma = () =>
  framed(
    INK,
    RED,
    GOLD,
    fourWay(
      at(scroll(GOLD, INK), 0, -21, 1.12),
      at(use("grass", GOLD), 22, -7, 0.95, 45),
      at(berries(CREAM), 33, -21, 0.75, 200),
      at(flower(GOLD, INK), 32.5, -53, 0.48),
    ),
    twoWay(at(leaf(CREAM), 50, 24, 0.85), at(flower(GOLD, INK), 19, 70, 0.55)),
    at(medallion(), 50, 70),
  );

/** @type {(petal: string, light: string, heart: string) => string} Of radius 20. */
const rose = (petal, light, heart) =>
  around(7, disc(0, -12, 8.4, petal) + line("M-5-15Q0-21 5-15", light, 1.3)) +
  disc(0, 0, 11.5, light) +
  around(5, disc(0, -5.5, 5, petal)) +
  disc(0, 0, 4, heart) +
  beads(ring(2), light, 1.2, 2.513);

/** Cobalt on white china. */
const gzhel = () =>
  framed(
    COBALT,
    "#f1f6ff",
    WHITE,
    fourWay(
      at(scroll(COBALT, SKY), 0, -20, 1.15),
      at(leaf(SKY), 20, -6, 1.3, 62),
      at(leaf(COBALT), 21, -9, 1, 38),
      shape("M40-60H26Q28-48 40-46Z", COBALT),
      beads("M23-58Q25-45 38-43", COBALT, 1.7, 3.6),
    ),
    twoWay(at(leaf(COBALT), 50, 26, 1)),
    at(rose(COBALT, SKY, NAVY), 50, 70, 1.08),
  );

/** Roses on a black tray. */
const zhostovo = () =>
  framed(
    "#17131a",
    "#17131a",
    GOLD,
    fourWay(
      at(leaf(LEAF), 12, -13, 1.6, 50),
      at(leaf("#2c6e44"), 19, -2, 1.3, 75),
      at(leaf(LEAF), 7, -45, 1.1, 60),
      at(leaf("#2c6e44"), 9, -37, 1, 100),
      at(use("grass", GOLD), 36, -56, 0.9, 225),
      at(flower("#6fa3e8", GOLD), 29, -34, 0.62),
      at(berries(GOLD), 33, -18, 0.6),
    ),
    twoWay(at(rose("#f0a02c", "#ffe3a0", RED), 50, 29, 0.62)),
    at(rose("#d92f4b", "#ffb3bd", GOLD), 50, 70, 1.1),
  );

const feather = () =>
  shape("M0 0C-3-14-11-22-8-32Q-5-40 0-46Q5-40 8-32C11-22 3-14 0 0", GOLD) +
  shape("M0-17C-8-25-6-32 0-39C6-32 8-25 0-17", "#e2491f") +
  disc(0, -27, 3.2, "#19b3a6") +
  disc(0, -27, 1.4, NAVY) +
  line("M0 0V-17", "#e2491f", 0.8);

/** The Firebird's feathers against the night, as on a Palekh box. */
const firebird = () =>
  framed(
    "#1d1440",
    "#3a2478",
    GOLD,
    fourWay(
      at(feather(), 0, 0, 0.78, 70),
      at(feather(), 0, 0, 1.12, 33),
      at(sparkle(CREAM), 32, -53, 1.1),
      at(sparkle(GOLD), 16, -53, 0.6),
      at(sparkle(GOLD), 35, -28, 0.6),
    ),
    twoWay(at(feather(), 50, 70, 1.24)),
    at(disc(0, 0, 10, "#1d1440") + flower(GOLD, "#e2491f"), 50, 70, 0.9),
  );

/** The plaid of the pack that every household had. */
function tartan() {
  /** @type {(from: number) => string} */
  const threads = (from) =>
    [0, 20, 40, 60, 80, 100]
      .map((step) => `M10 ${from + step + 10}H90${step < 80 ? `M${from + step + 10} 10V130` : ""}`)
      .join("");
  const band = (/** @type {string} */ d) => `<g stroke-linecap="butt">${d}</g>`;
  return framed(
    "#0f3d3a",
    "#17695f",
    CREAM,
    band(faint(0.45, line(threads(10), "#062523", 10)) + line(threads(10), GOLD, 0.9)),
    band(faint(0.7, line(threads(6.5) + threads(13.5), CREAM, 0.4))),
    at(shape("M0-26L19 0L0 26L-19 0Z", CREAM) + shape("M0-22L16 0L0 22L-16 0Z", RED), 50, 70),
    at(flower(GOLD, INK), 50, 70, 0.8),
  );
}

/** @type {Record<string, () => string>} */
export const BACKS = { khokhloma, gzhel, zhostovo, firebird, tartan };
