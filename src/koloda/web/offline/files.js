/**
 * The site's files: fetched, checked against their hashes, and kept under them, so that builds
 * share what they have in common. The page and the worker both use this; the service worker only
 * reads what they have kept.
 */

/** @import { Entry, Failure, Listing } from "./types.js" */

const SILENCE = 20_000;
/** Bytes. Such a file is not worth a progress bar, nor a lock against fetching it twice. */
export const SMALL = 50_000;

/** @type {Map<string, Uint8Array<ArrayBuffer>[]>} By address, what came before a download broke off. */
const unfinished = new Map();

export class FileError extends Error {
  /** @param {Failure} kind */
  constructor(kind) {
    super(kind);
    this.kind = kind;
  }
}

/** @type {(error: unknown) => Failure} */
export const failureOf = (error) => (error instanceof FileError ? error.kind : "broken");

/** @type {(root: URL, entry: Entry) => string} */
export const keyOf = (root, { hash }) => `${root}kept/${hash}`;

/** Plain HTTP has none, nor have some private windows. */
export async function openCache(/** @type {URL} */ root) {
  try {
    return await caches.open(`koloda ${root.pathname}`);
  } catch {
    return null;
  }
}

/** @type {(cache: Cache, key: string, response: Response) => Promise<void>} */
export const keep = (cache, key, response) =>
  cache.put(key, response).catch((error) => {
    throw new FileError(error.name === "QuotaExceededError" ? "full" : "broken");
  });

/**
 * One tab at a time, where the browser has locks.
 * @type {<T>(name: string, work: () => Promise<T>) => Promise<T>}
 */
export const alone = (name, work) =>
  navigator.locks ? navigator.locks.request(name, work) : work();

/** @type {(root: URL, build?: string) => Promise<Listing>} With no `build`, the host's latest. */
export async function fetchListing(root, build) {
  const address = new URL(build ? `${build}/site.json` : "site.json", root);
  const signal = AbortSignal.timeout(SILENCE);
  const listing = await (await fetch(address, { cache: "no-cache", signal })).json();
  if (!listing.build || !listing.files) throw new FileError("broken");
  return listing;
}

/** @type {(chunks: Uint8Array[]) => number} */
const lengthOf = (chunks) => chunks.reduce((sum, chunk) => sum + chunk.length, 0);

/** @type {(address: string, told: (bytes: number) => void, how: RequestInit) => Promise<Blob>} */
async function receive(address, told, how) {
  const chunks = unfinished.get(address) ?? [];
  const aborter = new AbortController();
  let timer = setTimeout(() => aborter.abort(), SILENCE);
  try {
    /** @type {Record<string, string>} */
    const headers = chunks.length ? { Range: `bytes=${lengthOf(chunks)}-` } : {};
    const response = await fetch(address, { ...how, headers, signal: aborter.signal });
    // The host has sent the whole file instead, or has no such range. Any other error may pass.
    if (response.status === 200 || response.status === 416) chunks.length = 0;
    if (!response.ok || !response.body) throw new FileError("broken");
    // A range counts the bytes on the wire, which are not these if the host compressed them.
    if (!response.headers.has("Content-Encoding")) unfinished.set(address, chunks);
    let length = lengthOf(chunks);
    for (const reader = response.body.getReader(); ; ) {
      const { value } = await reader.read();
      if (!value) break;
      clearTimeout(timer);
      timer = setTimeout(() => aborter.abort(), SILENCE);
      chunks.push(value);
      length += value.length;
      told(length);
    }
    unfinished.delete(address);
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}

/** Plain HTTP has no `crypto.subtle`, but it keeps nothing either, and a pack has gzip's checksum. */
async function isWhole(/** @type {ArrayBuffer} */ bytes, /** @type {Entry} */ { size, hash }) {
  if (bytes.byteLength !== size || !crypto.subtle) return bytes.byteLength === size;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("") === hash;
}

/** @type {Set<string>} The browser's own cache may hold the same wrong bytes of these. */
const doubted = new Set();

/** @typedef {{told?: (bytes: number) => void, background?: boolean}} How */

/** @type {(root: URL, listing: Listing, name: string, how: How) => Promise<ArrayBuffer>} */
async function download(root, { build, files }, name, { told = () => {}, background }) {
  const entry = files[name];
  const address = `${root}${build}/${name}`;
  const cache = doubted.has(address) ? "reload" : "default";
  doubted.add(address);
  const blob = await receive(address, told, { cache, priority: background ? "low" : "auto" });
  const bytes = await blob.arrayBuffer();
  if (!(await isWhole(bytes, entry))) throw new FileError("broken");
  return bytes;
}

/** @type {typeof download} A later build may have the very same file. */
async function downloadFromAnyBuild(root, listing, name, how) {
  try {
    return await download(root, listing, name, how);
  } catch {
    const latest = await fetchListing(root);
    if (latest.build === listing.build) throw new FileError("broken");
    if (latest.files[name]?.hash !== listing.files[name].hash) throw new FileError("gone");
    return download(root, latest, name, how);
  }
}

/**
 * A file, from the cache or else into it. Only a fetch in the background fails for want
 * of room, since anyone else has a use for the bytes.
 * @type {(root: URL, cache: Cache | null, listing: Listing, name: string, how: How) => Promise<Response>}
 */
export async function obtain(root, cache, listing, name, how) {
  const entry = listing.files[name];
  const key = keyOf(root, entry);
  const kept = () => cache?.match(key).catch(() => null);
  const fetchAndKeep = async () => {
    const bytes = await downloadFromAnyBuild(root, listing, name, how);
    const response = () => new Response(bytes, { headers: { "Content-Type": entry.type } });
    try {
      if (cache) await keep(cache, key, response());
    } catch (error) {
      if (how.background) throw error;
    }
    return response();
  };
  const found = await kept();
  if (found) return found;
  how.told?.(0);
  if (!cache || entry.size <= SMALL) return fetchAndKeep();
  return alone(key, async () => (await kept()) ?? fetchAndKeep());
}
