/** Stands in for the server: the page's requests and sockets go to files, or to the worker. */

/** @import { Call, Reply } from "./types.js" */
import { report, status } from "./status.js";

const AGAIN = 1012;
const RESTARTS = 3;
const RETRY_AFTER = 4000;
const STEADY_AFTER = 30_000;
const IN_A_FILE = /^api\/(catalogue|strings|rules\/\w+)$/;
const SHARING = /^api\/(site|tables\/\w+\/share)$/;
const NO_LINK = {
  link: null,
  qr: null,
  reach: "machine",
  can_open: false,
  text: "",
  elsewhere: null,
};

const folder = new URL("../", import.meta.url);

/** @typedef {{hear: (reply: Reply) => void, lost: () => void, wanted: boolean}} Listener */

/** @type {Map<number, Listener>} Requests and sockets, by their numbers. */
const listeners = new Map();
/** @type {Call[]} What waits for the engine. */
let outbox = [];
/** @type {Worker | undefined} */
let worker;
let [numbered, crashes] = [0, 0];

/** @param {Call} call */
function send(...call) {
  if (status.engine === "ready") worker?.postMessage(call);
  else outbox.push(call);
}

/** @type {(id: number, listener?: Listener) => void} With no listener, it is forgotten. */
function listen(id, listener) {
  if (listener) listeners.set(id, listener);
  else listeners.delete(id);
  if (!listener) outbox = outbox.filter((call) => call[1] !== id);
  report({ wanted: [...listeners.values()].some(({ wanted }) => wanted) });
}

export function startWorker() {
  const started = performance.now();
  const own = new Worker(new URL("worker.js", folder), { type: "module" });
  const crashed = () => {
    if (worker !== own) return;
    const lost = status.engine === "ready" ? [...listeners.values()] : [];
    own.terminate();
    worker = undefined;
    crashes = performance.now() - started > STEADY_AFTER ? 1 : crashes + 1;
    const engine = crashes < RESTARTS ? "starting" : "failed";
    report({ engine, loading: null, stalled: null, storage: "working" });
    for (const listener of lost) listener.lost();
    if (crashes < RESTARTS) startWorker();
  };
  // A worker remembers a script that did not come, so only a new one can ask again.
  const unloaded = () => {
    own.terminate();
    worker = undefined;
    report({ stalled: "broken", loading: null });
    setTimeout(() => worker || startWorker(), RETRY_AFTER);
  };
  worker = own;
  own.onerror = (event) => (event.message ? crashed() : unloaded());
  own.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
    if (worker !== own) return;
    if (data[0] === "crashed") return crashed();
    if (data[0] === "unloaded") return unloaded();
    if (data[0] !== "status") return listeners.get(data[1])?.hear(data);
    if (data[1].engine === "ready") for (const call of outbox.splice(0)) own.postMessage(call);
    report(data[1]);
  };
}

/** Whatever has stopped: a download, or the worker itself. */
export function retry() {
  if (worker) return worker.postMessage(["retry"]);
  crashes = 0;
  report({ engine: "starting" });
  startWorker();
}

/** @type {(address: string, how?: RequestInit) => Promise<Response>} */
export async function localFetch(address, { method = "GET", body, signal } = {}) {
  const [path, search] = address.split("?");
  if (SHARING.test(path)) return new Response(JSON.stringify(NO_LINK));
  if (IN_A_FILE.test(path)) {
    const query = new URLSearchParams(search);
    const name = [path, query.get("part"), query.get("lang") ?? "en", "json"].filter(Boolean);
    return fetch(new URL(name.join("."), folder), { signal });
  }
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  signal?.throwIfAborted();
  const id = ++numbered;
  return new Promise((resolve, reject) => {
    /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
    let lines;
    const write = (/** @type {string} */ text) => lines?.enqueue(new TextEncoder().encode(text));
    const stop = (/** @type {unknown} */ why) => {
      if (!listeners.has(id)) return;
      send("cancel", id);
      listen(id);
      lines?.error(why);
      reject(why);
    };
    /** @param {Reply} reply */
    const hear = (reply) => {
      if (reply[0] === "line") {
        /** @type {UnderlyingDefaultSource<Uint8Array>} */
        const source = {
          start(controller) {
            lines = controller;
          },
          cancel: stop,
        };
        if (!lines) resolve(new Response(new ReadableStream(source)));
        write(`${reply[2]}\n`);
      } else if (reply[0] === "answer") {
        const [, , code, type, text] = reply;
        listen(id);
        if (!lines)
          return resolve(new Response(text, { status: code, headers: { "Content-Type": type } }));
        write(code < 400 ? text : `{"error":${text}}\n`);
        lines.close();
      } else stop(new TypeError("The request failed"));
    };
    signal?.addEventListener("abort", () => stop(signal.reason));
    // The first page asks for its list by itself, and does well without.
    const wanted = method !== "GET" || path !== "api/tables";
    listen(id, { hear, lost: () => stop(new TypeError("The engine has stopped")), wanted });
    send("request", id, method, address, bytes);
  });
}

/** As much of a WebSocket as net/link.js uses. */
export class LocalSocket {
  /** @type {WebSocket["readyState"]} */
  readyState = WebSocket.CONNECTING;
  /** @type {((event: any) => void) | null} */
  onopen = null;
  /** @type {((event: any) => void) | null} */
  onmessage = null;
  /** @type {((event: any) => void) | null} */
  onclose = null;
  #id = ++numbered;

  /** @param {URL} address */
  constructor(address) {
    const closed = (/** @type {number} */ code) => {
      this.close();
      this.onclose?.({ code });
    };
    /** @param {Reply} reply */
    const hear = (reply) => {
      if (reply[0] === "message") this.onmessage?.({ data: reply[2] });
      else if (reply[0] === "closed") closed(reply[2]);
    };
    listen(this.#id, { hear, lost: () => closed(AGAIN), wanted: true });
    send("open", this.#id, address.pathname.split("/").at(-2) ?? "");
    queueMicrotask(() => {
      if (this.readyState !== WebSocket.CONNECTING) return;
      this.readyState = WebSocket.OPEN;
      this.onopen?.({});
    });
  }

  /** @param {unknown} text */
  send(text) {
    send("receive", this.#id, String(text));
  }

  close() {
    this.readyState = WebSocket.CLOSED;
    send("close", this.#id);
    listen(this.#id);
  }
}
