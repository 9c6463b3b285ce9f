/** Says, over any page, why something that the player has asked for is not happening yet. */

import { fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { announce } from "../lib/notice.js";
import { remedyButton } from "./remedy.js";
import { status } from "./status.js";
import { describe, engineNews } from "./status-text.js";

// A short wait is over before anything shows.
const SHOWN_AFTER = 350;

const banner = h("aside", { class: "offline-banner offline-news paper" });
let timer = 0;
let announced = "";

/** @type {typeof engineNews} */
function currentNews() {
  if (!status.wanted) return null;
  return engineNews() ?? (status.engine === "starting" ? { kind: "starting", sign: "play" } : null);
}

function draw() {
  const news = currentNews();
  if (!news) return;
  fill(banner, ...describe(news), remedyButton(news));
  if (!banner.isConnected) document.body.append(banner);
  if (announced !== news.kind) announce(t(`offline.${news.kind}`));
  announced = news.kind;
}

export function showBanner() {
  if (!currentNews()) {
    clearTimeout(timer);
    [timer, announced] = [0, ""];
    banner.remove();
  } else if (banner.isConnected) draw();
  else timer ||= setTimeout(draw, SHOWN_AFTER);
}
