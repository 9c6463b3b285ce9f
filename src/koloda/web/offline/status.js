/** How the engine, the storage and the offline copy stand. */

/** @import { Status } from "./types.js" */

/** @type {Status} */
export const status = {
  engine: "starting",
  loading: null,
  stalled: null,
  wanted: false,
  storage: "working",
  persistent: false,
  installable: false,
  copy: "unknown",
  saved: 0,
  update: "none",
};

/** @type {((before: Status) => void)[]} */
const watchers = [];

/** @param {(before: Status) => void} watcher */
export const watchStatus = (watcher) => watchers.push(watcher);

/** @param {Partial<Status>} changes */
export function report(changes) {
  const before = { ...status };
  if (JSON.stringify(Object.assign(status, changes)) === JSON.stringify(before)) return;
  for (const watcher of watchers) watcher(before);
}

/** In hundredths, so that a download is not drawn again for every few bytes. */
export const share = (/** @type {number} */ done, /** @type {number} */ total) =>
  Math.min(1, Math.floor((100 * done) / total) / 100);
