/**
 * Keeps the whole site in the browser, and up to date. A build is the one that opens only once
 * every file of it is kept, which one write decides. Open tabs stay with the build that they have.
 */

/** @import { Installed, Listing } from "./types.js" */
import { recall, remember } from "../lib/storage.js";
import { alone, failureOf, fetchListing, keep, keyOf, obtain, openCache } from "./files.js";
import { report, share, status } from "./status.js";

const AT_ONCE = 6;
const RETRY = { first: 2000, longest: 60_000 };
const LOOK_EVERY = 3_600_000;
const LOOK_AT_MOST_EVERY = 60_000;
// A tab that has just opened the build before may not have said so yet.
const GRACE = 60_000;

export class OfflineCopy {
  #timer = 0;
  #wait = RETRY.first;
  #busy = false;
  #again = false;
  #lookedAt = 0;
  #heard = false;

  /**
   * @param {URL} root
   * @param {string} [build] the one that this tab runs, if it is a page of the site
   */
  constructor(root, build) {
    this.root = root;
    this.build = build;
    if (build) {
      const forGood = () => new Promise(() => {});
      navigator.locks?.request(`${root}${build}/`, { mode: "shared" }, forGood).catch(() => {});
    }
  }

  /** Whether the site came from `koloda serve --site`. */
  get served() {
    return Boolean(recall(`site.${this.root.pathname}`, ""));
  }

  /** @param {Promise<unknown>} quiet when the network is no longer needed for anything else */
  async start(quiet) {
    const cache = "serviceWorker" in navigator && (await openCache(this.root));
    if (!cache) report({ copy: isSecureContext ? "refused" : "insecure" });
    else if ((await this.#whole(cache)) && (await this.#registration())?.active)
      report({ copy: "ready" });
    else report({ copy: "saving" });
    await quiet;
    addEventListener("online", () => this.look());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && Date.now() > this.#lookedAt + LOOK_AT_MOST_EVERY) this.look();
    });
    this.look();
  }

  /** Fetches the host's latest build, if it is not the one that is kept. */
  async look() {
    this.#again = this.#busy;
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    const done = await alone(`${this.root}`, () => this.#catchUp()).catch(() => this.#catchUp());
    this.#busy = false;
    this.#lookedAt = Date.now();
    const wait = this.#again ? 0 : done ? LOOK_EVERY : this.#wait;
    this.#timer = setTimeout(() => this.look(), wait);
    this.#wait = done ? RETRY.first : Math.min(2 * this.#wait, RETRY.longest);
  }

  /** @returns {Promise<boolean>} false if it is worth trying again soon */
  async #catchUp() {
    const { root, build } = this;
    const cache = "serviceWorker" in navigator && (await openCache(root));
    const latest = await fetchListing(root).catch(() => null);
    if (latest) remember(`site.${root.pathname}`, latest.served ? "served" : null);
    const newer = Boolean(build && latest && latest.build !== build);
    if (!cache || status.copy === "refused") {
      if (newer) report({ update: "ready" });
      return true;
    }
    const had = await this.#whole(cache).catch(() => undefined);
    if (!latest) {
      if (!had || status.copy !== "ready") report({ copy: "broken" });
      return status.copy === "ready";
    }
    try {
      if (!had) report({ copy: "saving" });
      await this.#prune(cache, latest);
      if (had !== latest.build) await this.#save(cache, latest);
      await this.#register(had !== latest.build);
      report({ copy: "ready", update: newer ? "ready" : "none" });
      return true;
    } catch (error) {
      const why = failureOf(error) === "full" ? "full" : "broken";
      if (/** @type {Error} */ (error).name === "SecurityError") report({ copy: "refused" });
      else report(status.copy === "ready" ? { update: why } : { copy: why });
      if (why !== "full") return false;
      // Half a build is of no use, and the games need the room. Each try would cost a download.
      await this.#prune(cache).catch(() => {});
      return true;
    }
  }

  /** @type {(cache: Cache, path: string) => Promise<any>} */
  #read = async (cache, path) => (await cache.match(`${this.root}${path}`))?.json();

  /** @type {(cache: Cache, path: string, value: Installed | Listing) => Promise<void>} */
  #write = (cache, path, value) =>
    keep(cache, `${this.root}${path}`, new Response(JSON.stringify(value)));

  /** @type {(cache: Cache, listing: Listing) => Promise<string[]>} */
  async #missing(cache, { files }) {
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    return Object.keys(files).filter((name) => !kept.has(keyOf(this.root, files[name])));
  }

  /** @type {(cache: Cache) => Promise<string | undefined>} The build that opens, if all of it is here. */
  async #whole(cache) {
    const installed = await this.#read(cache, "installed.json");
    const listing = installed && (await this.#read(cache, `${installed.build}/site.json`));
    return listing && !(await this.#missing(cache, listing)).length ? listing.build : undefined;
  }

  /** @type {(cache: Cache, listing: Listing) => Promise<void>} */
  async #save(cache, listing) {
    const { build, files } = listing;
    await this.#write(cache, `${build}/site.json`, listing);
    const queue = await this.#missing(cache, listing);
    const weigh = (/** @type {string[]} */ names) =>
      names.reduce((sum, name) => sum + files[name].size, 0);
    const total = weigh(Object.keys(files));
    let done = total - weigh(queue);
    const take = async () => {
      for (let name = queue.shift(); name; name = queue.shift()) {
        let counted = 0;
        const told = (/** @type {number} */ bytes) => {
          done += bytes - counted;
          counted = bytes;
          report({ saved: share(done, total) });
        };
        await obtain(this.root, cache, listing, name, { told, background: true });
        told(files[name].size);
      }
    };
    for (const result of await Promise.allSettled(Array.from({ length: AT_ONCE }, take)))
      if (result.status === "rejected") throw result.reason;
    await this.#write(cache, "installed.json", { build, at: Date.now() });
  }

  /** @type {(cache: Cache, coming?: Listing) => Promise<void>} Drops what no build in use needs. */
  async #prune(cache, coming) {
    /** @type {Installed | undefined} */
    const installed = await this.#read(cache, "installed.json");
    if (!navigator.locks || Math.abs(Date.now() - (installed?.at ?? 0)) < GRACE) return;
    const root = `${this.root}`;
    const { held = [] } = await navigator.locks.query();
    const open = held.flatMap(({ name = "" }) =>
      name.startsWith(root) && name.endsWith("/") ? name.slice(root.length, -1) : [],
    );
    const listings = coming ? [coming] : [];
    // Until one is installed, tabs are not answered from here.
    for (const build of new Set(installed && [installed.build, ...open])) {
      const listing = await this.#read(cache, `${build}/site.json`);
      if (listing) listings.push(listing);
    }
    const needed = new Set([
      `${root}installed.json`,
      ...listings.flatMap(({ build, files }) => [
        `${root}${build}/site.json`,
        ...Object.values(files).map((entry) => keyOf(this.root, entry)),
      ]),
    ]);
    for (const { url } of await cache.keys()) if (!needed.has(url)) await cache.delete(url);
  }

  async #registration() {
    const found = await navigator.serviceWorker.getRegistration(this.root).catch(() => undefined);
    const worker = found?.active ?? found?.waiting ?? found?.installing;
    return worker?.scriptURL === `${this.root}sw.js` ? found : undefined;
  }

  /** A service worker comes only after its build, so one that is active can always answer. */
  async #register(/** @type {boolean} */ changed) {
    const scope = new URL(this.served ? "../" : "./", this.root).href;
    const registration = await navigator.serviceWorker.register(`${this.root}sw.js`, { scope });
    const worker = registration.installing ?? registration.waiting;
    if (registration.active && changed) registration.update().catch(() => {});
    else if (!registration.active && worker) {
      await new Promise((resolve, reject) => {
        worker.onstatechange = () => {
          if (worker.state === "activated") resolve(null);
          else if (worker.state === "redundant") reject(new Error("not installed"));
        };
      });
    }
    if (!this.#heard) registration.addEventListener("updatefound", () => this.look());
    this.#heard = true;
  }
}
