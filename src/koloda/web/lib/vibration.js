/** A buzz for what must not be missed, on the devices that have one. */

import { settings } from "./settings.js";

/** Milliseconds on and off. */
const PATTERNS = {
  turn: [40],
  nudge: [120, 80, 120, 80, 120],
  hurry: [200, 100, 200],
  win: [60, 60, 60, 60, 200],
};

/** Desktop browsers have the function, and nothing to shake. */
export const canVibrate = () => "vibrate" in navigator && navigator.maxTouchPoints > 0;

/** @param {keyof typeof PATTERNS} name */
export function vibrate(name) {
  // Before the first touch a browser refuses, and complains.
  const touched = navigator.userActivation?.hasBeenActive ?? true;
  if (settings.vibration === "on" && canVibrate() && touched) navigator.vibrate(PATTERNS[name]);
}
