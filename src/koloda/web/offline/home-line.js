/** The first page's line about playing offline, which opens the sheet of that name. */

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notice.js";
import { redrawSheet } from "../lib/sheet.js";
import { serverLink } from "./friends.js";
import { installButton } from "./install-button.js";
import { ownServer } from "./installation.js";
import { openOffline } from "./offline-sheet.js";
import { remedyButton } from "./remedy.js";
import { watchStatus } from "./status.js";
import { copyNews, describe, engineNews, storageNews, updateNews } from "./status-text.js";

const SERVERS_PAGE = /^(index\.html|[a-z2-9]{16})?(\?.*)?$/;

/** The service worker has come here in place of one of the server's pages. */
function instead() {
  const [page, server] = [new URLSearchParams(location.search).get("instead"), ownServer()];
  if (page === null || !server || !SERVERS_PAGE.test(page)) return null;
  return h(
    "div",
    { class: "offline-news paper", "data-key": "instead" },
    ...describe({ kind: "unreachable", sign: "warning" }),
    serverLink(server + page, t("offline.unreachable.back")),
  );
}

const foremost = () => engineNews() ?? storageNews() ?? updateNews() ?? copyNews();

function parts() {
  const news = foremost();
  const action = remedyButton(news) || (news.kind === "ready" && installButton("gold"));
  const [sign, caption] = describe(news, news.kind === "ready" ? t("offline.more") : undefined);
  const open = { type: "button", "data-key": "offline", onclick: openOffline };
  return [
    instead(),
    h(
      "div",
      { class: "offline-news paper", "data-news": news.kind },
      h("button", open, sign, caption, !action && icon("next")),
      action,
    ),
  ];
}

export const homeLine = () => h("div", { class: "offline-line" }, ...parts());

export const watchHomeLine = () =>
  watchStatus(() => {
    const line = document.querySelector(".offline-line");
    const { kind } = foremost();
    // A screen reader is told of the news, but not of every hundredth.
    if (line && !line.querySelector(`[data-news=${kind}]`)) announce(t(`offline.${kind}`));
    if (line) fill(line, ...parts());
    if (document.querySelector("dialog.offline")) redrawSheet();
  });
