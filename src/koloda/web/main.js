/** Starts the page, and shows the first page, a table or another page, as the address says. */

import { installArt } from "./art/index.js";
import { loadGames, loadParentsPage } from "./games/registry.js";
import { loadLanguage, t } from "./lib/i18n.js";
import { guardInput } from "./lib/input-guard.js";
import { installNotices, notify } from "./lib/notice.js";
import { applySettings } from "./lib/settings.js";
import { closeSheet, redrawSheet } from "./lib/sheet.js";
import { wakeSoundOnTouch } from "./lib/sound.js";
import { unlockSpeechOnTap } from "./lib/speech.js";
import { recall } from "./lib/storage.js";
import { followTournaments } from "./lib/tournaments.js";
import { host } from "./net/host.js";
import { startSession } from "./net/session.js";
import { Home } from "./pages/home.js";
import { TablePage } from "./pages/table.js";

const RETRY_AFTER = 1500;

/** @type {[RegExp, () => Promise<((main: HTMLElement) => unknown) | undefined>][]} Pages fetched when wanted. */
const PAGES = [
  [/^\?learn\b/, async () => (await import("./coach/lesson.js")).showLesson],
  [/^\?lessons\b/, async () => (await import("./coach/lesson-list.js")).showLessons],
  [/^\?parents=/, () => loadParentsPage(new URLSearchParams(location.search).get("parents") ?? "")],
  [/^\?(replay|review|puzzles?)\b/, async () => (await import("./study/index.js")).showStudy],
  [/^\?real-cards\b/, async () => (await import("./real-cards/index.js")).showRealCards],
  [/^\?(train|better|drill)\b/, async () => (await import("./training/index.js")).showTraining],
  [/^\?(me|leaders|player)\b|#device=/, async () => (await import("./club/me/index.js")).showClub],
  [
    /^\?(tournaments?|projector)\b/,
    async () => (await import("./club/tournaments/index.js")).showTournaments,
  ],
];

const familySeat = async () => (await import("./club/family/seat.js")).takeSeat;

async function route() {
  const { href, search, hash } = location;
  const table = host.tableShown();
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const load = table
    ? hash.startsWith("#seat=") && familySeat
    : PAGES.find(([address]) => address.test(search + hash))?.[1];
  const show = load && (await load().catch(() => notify(t("web.offline"))));
  if (href !== location.href) return;
  closeSheet();
  main.replaceChildren(...(show ? [] : [table ? new TablePage(table) : new Home()]));
  scrollTo(0, 0);
  if (show) show(main);
}

/** @type {unknown} */
let session;

async function start() {
  try {
    await loadLanguage();
    session ??= startSession();
    await Promise.all([loadGames(), session]);
  } catch {
    setTimeout(start, RETRY_AFTER);
    return;
  }
  addEventListener("popstate", route);
  addEventListener("settings", redrawSheet);
  route();
  if (recall("tournaments", false) && !host.local) followTournaments();
}

applySettings();
guardInput();
installArt();
installNotices();
wakeSoundOnTouch();
unlockSpeechOnTap();
start();
