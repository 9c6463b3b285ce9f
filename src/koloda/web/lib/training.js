/**
 * A player's progress in training. An entry is when it was written, in seconds, and then its
 * values. Of two devices' entries the later stands, as in `club/progress.py`.
 */

import { recall, remember } from "./storage.js";

/** @typedef {Record<string, [number, ...any[]]>} Entries */

const MOST_MISTAKES = 500;

/** @type {() => Entries} */
export const trained = () => newer(recall("training", {}), {});

/** @type {(entries: Entries, than: Entries) => Entries} */
export const newer = (entries, than) =>
  Object.fromEntries(
    Object.entries(entries).filter(
      ([key, entry]) => Array.isArray(entry) && entry[0] > (than[key]?.[0] ?? -1),
    ),
  );

/** @type {(own: Entries, other: Entries) => Entries} */
export function latest(own, other) {
  const both = { ...own, ...newer(other, own) };
  const mistakes = Object.keys(both).filter((key) => key.startsWith("mistake."));
  mistakes.sort((a, b) => both[b][0] - both[a][0]);
  for (const key of mistakes.slice(MOST_MISTAKES)) delete both[key];
  return both;
}

/** @type {(key: string, ...values: (string | number)[]) => void} */
export function noteTraining(key, ...values) {
  const own = trained();
  // Another device's clock may be ahead.
  const when = Math.max(Math.floor(Date.now() / 1000), (own[key]?.[0] ?? 0) + 1);
  remember("training", latest(own, { [key]: [when, ...values] }));
}
