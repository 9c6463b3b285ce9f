/** Starts the page, and shows the first page or a table as the address says. */

import { installArt } from "./art/index.js";
import { loadLanguage } from "./lib/i18n.js";
import { installNotices } from "./lib/notice.js";
import { applySettings } from "./lib/settings.js";
import { wakeSoundOnTouch } from "./lib/sound.js";
import { Home } from "./screens/home.js";
import { closeSheet, redrawSheet } from "./screens/sheet.js";
import { TablePage } from "./screens/table.js";

const RETRY_AFTER = 1500;

function route() {
  const table = location.pathname.split("/").at(-1)?.replace("index.html", "");
  closeSheet();
  document.querySelector("main")?.replaceChildren(table ? new TablePage(table) : new Home());
  scrollTo(0, 0);
}

async function start() {
  try {
    await loadLanguage();
  } catch {
    setTimeout(start, RETRY_AFTER);
    return;
  }
  addEventListener("popstate", route);
  addEventListener("settings", redrawSheet);
  route();
}

applySettings();
installArt();
installNotices();
wakeSoundOnTouch();
start();
