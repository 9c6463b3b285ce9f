/** Runs the engine and the tables off the page's thread. transport.js is its other end. */

/** @import { Call, Reply } from "./types.js" */
import { openDatabase } from "./database.js";
import { startEngine } from "./engine.js";
import { failureOf, fetchListing, obtain, openCache, SMALL } from "./files.js";
import { share } from "./status.js";

const RETRY = { first: 1000, longest: 15_000 };

const folder = new URL("./", location.href);
const root = new URL("../", folder);
const build = folder.pathname.split("/").at(-2);

/** @param {Reply} reply */
const post = (...reply) => postMessage(reply);

/** @type {Set<() => void>} Each ends the pause of a download that has broken off. */
const paused = new Set();
/** @type {Map<string, {done: number, total: number}>} The files that are being waited for. */
const coming = new Map();
let [fetching, failing, shown] = [0, 0, -1];

/** @type {<T>(attempt: () => Promise<T>) => Promise<T>} */
async function untilDone(attempt) {
  for (let wait = RETRY.first; ; wait = Math.min(2 * wait, RETRY.longest)) {
    try {
      const result = await attempt();
      if (wait > RETRY.first && !--failing) post("status", { stalled: null });
      return result;
    } catch (error) {
      if (wait === RETRY.first) failing++;
      post("status", { stalled: failureOf(error) });
      await new Promise((resolve) => {
        const resume = () => resolve(paused.delete(resume));
        paused.add(resume);
        setTimeout(resume, wait);
      });
    }
  }
}

/** @type {(name: string, done: number, total: number) => void} */
function noteProgress(name, done, total) {
  const moved = done > (coming.get(name)?.done ?? 0);
  coming.set(name, { done, total });
  const sum = (/** @type {"done" | "total"} */ field) =>
    [...coming.values()].reduce((all, file) => all + file[field], 0);
  const loading = share(sum("done"), sum("total"));
  if (loading !== shown) post("status", moved ? { loading, stalled: null } : { loading });
  shown = loading;
}

const opened = Promise.all([openCache(root), untilDone(() => fetchListing(root, build))]);

/** @param {string} file */
async function fetchFile(file) {
  fetching++;
  const [cache, listing] = await opened;
  const name = `engine/${file}`;
  const total = listing.files[name].size;
  const told = (/** @type {number} */ bytes) => total > SMALL && noteProgress(name, bytes, total);
  const response = await untilDone(() => obtain(root, cache, listing, name, { told }));
  if (coming.has(name)) told(total);
  if (!--fetching && coming.size) {
    coming.clear();
    shown = -1;
    post("status", { loading: null });
  }
  return response;
}

/** @type {Record<string, (...values: unknown[]) => void> | undefined} */
let python;

/** @param {Call} call */
function obey([method, ...values]) {
  if (method === "retry") for (const resume of paused) resume();
  else python?.[method](...values);
}

async function start() {
  const [{ pyodide, load }, database] = await Promise.all([
    startEngine({ folder: `${folder}engine/`, fetchFile }),
    openDatabase((storage) => post("status", { storage })),
  ]);
  const tabs = new BroadcastChannel("koloda tables");
  tabs.onmessage = ({ data }) => obey(["changed_elsewhere", data]);
  const changed = (/** @type {string} */ table) => tabs.postMessage(table);
  python = pyodide.pyimport("koloda.offline.worker").Worker(database, load, changed, post);
  post("status", { engine: "ready", stalled: null });
}

/** @param {Error | undefined} error */
function crash(error) {
  if (error?.name === "UnsupportedBrowserError") return post("status", { engine: "old" });
  if (error?.name === "DownloadError") return post("unloaded");
  console.error(error);
  post("crashed");
}

addEventListener("message", ({ data }) => obey(data));
addEventListener("unhandledrejection", ({ reason }) => crash(reason));
start().catch(crash);
