/** What the browser remembers. Where storage is refused, the tab's history entry holds it. */

import { carried, saveCarried } from "./history.js";

/** @returns {Storage[]} */
function stores() {
  return /** @type {const} */ (["localStorage", "sessionStorage"]).flatMap((name) => {
    try {
      return window[name] ?? [];
    } catch {
      return [];
    }
  });
}

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  const kept = [carried[key], ...stores().map((store) => store.getItem(`koloda.${key}`))];
  try {
    return JSON.parse(kept.find(Boolean) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 */
export function remember(key, value) {
  queueMicrotask(() => dispatchEvent(new Event("remembered")));
  for (const store of stores()) {
    try {
      if (value === null) store.removeItem(`koloda.${key}`);
      else store.setItem(`koloda.${key}`, JSON.stringify(value));
      delete carried[key];
      return;
    } catch {
      // Full or forbidden: try the next.
    }
  }
  carried[key] = JSON.stringify(value);
  saveCarried();
}
