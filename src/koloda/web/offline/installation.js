/** Where the site is, and what the browser is asked for on its behalf. */

import { OfflineCopy } from "./offline-copy.js";
import { report } from "./status.js";

/** That of this tab's build. */
export const folder = new URL("../", import.meta.url);
const root = new URL("../", folder);

export const copy = new OfflineCopy(root, folder.pathname.split("/").at(-2));

/** The first page of the server that served the site, if one did. */
export const ownServer = () => (copy.served ? new URL("../", root).href : undefined);

/** Where friends can play by link. */
export const server = () => document.documentElement.dataset.server ?? ownServer();

let asked = false;

/** Not before there is something to lose, since Firefox puts the question to the player. */
export async function askToPersist() {
  if (asked) return;
  asked = true;
  report({ persistent: Boolean(await navigator.storage?.persist?.().catch(() => false)) });
}

navigator.storage?.persisted?.().then(
  (persistent) => report({ persistent }),
  () => {},
);
