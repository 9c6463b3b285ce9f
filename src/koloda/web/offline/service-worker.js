/**
 * Answers from the files that offline-copy.js has kept. It is written out as `sw.js`, and is a
 * classic script, which every browser can run as a service worker.
 *
 * Under `koloda serve --site` its scope is the server's own, whose pages it leaves alone until
 * they cannot be reached.
 */

/** @import { Listing, ServiceWorkerScope } from "./types.js" */

{
  const BUILD = "{build}";
  // Not by its own name, since some hosts add to any HTML that they serve.
  const PAGE = "index.page";
  const IN_A_BUILD = /^([0-9a-f]{16})\/(.+)$/;
  const SERVERS_PAGE = /^(index\.html|[a-z2-9]{16})?$/;
  const GATEWAY_ERRORS = [502, 503, 504];
  const PATIENCE = 8000;
  const INSTALL = { tries: 240, every: 250 };

  const scope = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
  const root = new URL("./", location.href);
  const server = new URL("../", root);
  const cacheName = `koloda ${root.pathname}`;
  /** @type {Map<string, Listing>} */
  const listings = new Map();

  /** @param {string} path */
  const kept = (path) => caches.match(`${root}${path}`, { cacheName });

  /** @param {number} time */
  const pause = (time) => new Promise((done) => setTimeout(done, time));

  /** @type {() => Promise<string | undefined>} */
  const installed = async () => (await (await kept("installed.json"))?.json())?.build;

  /** @param {string} path within the site. Outside any build's folder, the installed one answers. */
  const fromCache = async (path) => {
    const [, build = await installed(), name = path] = IN_A_BUILD.exec(path) ?? [];
    if (!build) return undefined;
    if (name === "site.json") return kept(path);
    const listing = listings.get(build) ?? (await (await kept(`${build}/site.json`))?.json());
    if (listing) listings.set(build, listing);
    const hash = listing?.files[["", "index.html"].includes(name) ? PAGE : name]?.hash;
    return hash && kept(`kept/${hash}`);
  };

  /** @type {(request: Request, page: string) => Promise<Response>} */
  const fromServer = async (request, page) => {
    const asked = fetch(request);
    const answer = await Promise.race([asked, pause(PATIENCE)]).catch(() => undefined);
    if (answer && !GATEWAY_ERRORS.includes(answer.status)) return answer;
    if (!(await installed().catch(() => undefined))) return asked;
    return Response.redirect(`${root}?${new URLSearchParams({ instead: page })}`);
  };

  /** An update is taken whole, this script included. If its files are slow, it is tried again. */
  const waitForOwnBuild = async () => {
    for (let tries = 0; tries < INSTALL.tries; tries++) {
      if ((await installed()) === BUILD) return scope.skipWaiting();
      await pause(INSTALL.every);
    }
    throw new Error("The build has not been saved yet");
  };

  scope.addEventListener("install", (event) => event.waitUntil(waitForOwnBuild()));
  scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
  scope.addEventListener("fetch", (event) => {
    const { request } = event;
    const { origin, pathname, search } = new URL(request.url);
    if (request.method !== "GET" || origin !== root.origin) return;
    const [path, page] = [root, server].map(
      (folder) => pathname.startsWith(folder.pathname) && pathname.slice(folder.pathname.length),
    );
    if (path === "site.json") return;
    if (path !== false) {
      const found = fromCache(path).catch(() => undefined);
      event.respondWith(found.then((response) => response || fetch(request)));
    } else if (request.mode === "navigate" && page !== false && SERVERS_PAGE.test(page)) {
      event.respondWith(fromServer(request, page + search));
    }
  });
}
