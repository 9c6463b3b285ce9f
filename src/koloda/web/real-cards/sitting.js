/** The game that is being entered. It is kept in the browser, and sent with each question. */

/** @import { Sitting } from "./types.js" */
import { gamesInOrder } from "../games/registry.js";
import { recall, remember } from "../lib/storage.js";
import { api } from "../net/api.js";

const KEY = "real-cards";

export const gamesOfSkill = () => gamesInOrder().filter(({ skill }) => skill);

/** @returns {Pick<Sitting, "hand" | "trump" | "leader" | "shown" | "entries" | "skipped">} */
export const undealt = () => ({
  hand: [],
  trump: null,
  leader: null,
  shown: null,
  entries: null,
  skipped: null,
});

/** @returns {Sitting} */
export function newSitting({ name, players } = gamesOfSkill()[0]) {
  const table = { game: name, players: players.default, options: {}, dealer: null };
  return { ...table, ...undealt(), advising: true };
}

export function keptSitting() {
  const kept = { ...newSitting(), ...recall(KEY, {}) };
  const known = gamesOfSkill().some(({ name }) => name === kept.game);
  return known && Array.isArray(kept.hand) ? kept : newSitting();
}

export const keep = (/** @type {Sitting} */ sitting) => remember(KEY, sitting);

/** @type {(act: () => void, signal: AbortSignal) => void} By another tab. */
export const whenChangedElsewhere = (act, signal) =>
  addEventListener("storage", ({ key }) => key?.endsWith(KEY) && act(), { signal });

/** @type {(sitting: Sitting, more?: object) => Promise<any>} */
export const ask = ({ entries, skipped, advising, ...sitting }, more = {}) =>
  api("real-cards", { ...sitting, entries: entries ?? [], ...more });
