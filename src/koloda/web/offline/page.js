/** Makes the page the offline site. The builder joins this to main.js, to run before it. */

import { t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { host } from "../net/host.js";
import { showBanner } from "./banner.js";
import { invitation } from "./friends.js";
import { homeLine, watchHomeLine } from "./home-line.js";
import { askToPersist, copy, folder } from "./installation.js";
import { status, watchStatus } from "./status.js";
import { downloadRecord } from "./transfer.js";
import { LocalSocket, localFetch, retry, startWorker } from "./transport.js";

const RECORD = /^api\/records\/\w+$/;

startWorker();

/** @type {typeof host} */
const offline = {
  local: true,
  fetch: localFetch,
  socket(address) {
    askToPersist();
    return new LocalSocket(address);
  },
  file: (path) => `${folder}${path.replace(/^app\//, "")}`,
  // No file host can be relied on to answer a table's own path with the page.
  table: (id) => `./?table=${id}`,
  tableShown: () => /^\?table=(\w+)/.exec(location.search)?.[1],
  homeLine,
  invitation,
};
Object.assign(host, offline);

addEventListener("online", retry);

// A link to a record has no server behind it.
addEventListener("click", (event) => {
  const address = /** @type {Element} */ (event.target).closest?.("a")?.getAttribute("href") ?? "";
  if (!RECORD.test(address)) return;
  event.preventDefault();
  downloadRecord(address).catch(({ message }) => notify(message));
});

watchHomeLine();
watchStatus(showBanner);
watchStatus((before) => {
  const atRisk = (/** @type {typeof status} */ at) => at.storage === "memory" && at.wanted;
  if (atRisk(status) && !atRisk(before) && host.tableShown()) notify(t("offline.memory.help"));
  if (status.copy === "ready" && before.copy === "saving") askToPersist();
});

// The engine has the line to itself until a first game can begin.
copy.start(new Promise((resolve) => watchStatus(() => status.engine === "ready" && resolve(null))));
