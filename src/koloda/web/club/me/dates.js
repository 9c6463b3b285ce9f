/** Days and times as a player would say them. */

import { settings } from "../../lib/settings.js";

const DAY = 86_400_000;

/** The browser's own manner, such as British or American, where it speaks the page's language. */
const locale = () =>
  navigator.language.startsWith(settings.lang) ? navigator.language : settings.lang;

/** @param {Date} date */
const midnight = (date) => new Date(date).setHours(0, 0, 0, 0);

/** @param {number} seconds since 1970 */
export function dayInWords(seconds) {
  const [date, today] = [new Date(seconds * 1000), new Date()];
  const ago = Math.max(0, Math.round((midnight(today) - midnight(date)) / DAY));
  if (ago < 2)
    return new Intl.RelativeTimeFormat(locale(), { numeric: "auto" }).format(-ago, "day");
  const year = date.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(locale(), { day: "numeric", month: "long", year });
}

/** @param {number} seconds since 1970 */
export const timeOfDay = (seconds) =>
  new Date(seconds * 1000).toLocaleTimeString(locale(), { timeStyle: "short" });

/** @param {string} day as 2026-01-31 */
export function shortDay(day) {
  const year = day.startsWith(String(new Date().getFullYear())) ? undefined : "2-digit";
  const parts = /** @type {const} */ ({ day: "numeric", month: "short", timeZone: "UTC" });
  return new Date(day).toLocaleDateString(locale(), { ...parts, year });
}
