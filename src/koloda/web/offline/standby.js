/**
 * On the pages of `koloda serve --site`: keeps the offline site in the browser, against the day
 * when the server cannot be reached, and offers it on the first page.
 */

import { fill, h } from "../lib/dom.js";
import { catalogue, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { loadPart } from "../lib/lazy-load.js";
import { host } from "../net/host.js";
import { installButton } from "./install-button.js";
import { OfflineCopy } from "./offline-copy.js";
import { status, watchStatus } from "./status.js";
import { copyNews, describe } from "./status-text.js";

const LOOK_EVERY = 200;
const QUIET_AFTER = 2000;

const root = new URL("../../offline/", import.meta.url);
// Megabytes are not fetched unasked for someone who has told their browser to save data.
const sparing = Boolean(/** @type {any} */ (navigator).connection?.saveData);

/** @param {number} time */
const pause = (time) => new Promise((done) => setTimeout(done, time));

function parts() {
  const ready = status.copy === "ready";
  const help = ready ? t("offline.standby.ready") : undefined;
  const news =
    sparing && !ready ? { kind: "standby", sign: /** @type {const} */ ("download") } : copyNews();
  const install = installButton("gold");
  const open = { href: root.href, "data-key": "offline" };
  return [
    h(
      "div",
      { class: "offline-news paper", "data-news": news.kind },
      h("a", open, ...describe(news, help), !install && icon("next")),
      install,
    ),
  ];
}

async function start() {
  while (!catalogue.games) await pause(LOOK_EVERY);
  new OfflineCopy(root).start(sparing ? new Promise(() => {}) : pause(QUIET_AFTER));
  await loadPart("offline", "app/offline/offline.css");
  // It comes late, so it goes last, where it moves nothing from under a finger.
  host.homeLine = () => h("div", { class: "offline-line last" }, ...parts());
  document.querySelector("koloda-home")?.append(host.homeLine() || "");
  watchStatus(() => {
    const line = document.querySelector(".offline-line");
    if (line) fill(line, ...parts());
  });
}

// Over plain HTTP nothing could be kept. A failure leaves the server's page as it was.
if ("serviceWorker" in navigator) start().catch(() => {});
