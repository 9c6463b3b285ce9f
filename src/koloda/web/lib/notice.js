/** Passing remarks: an answer to a tap, the news of a table, and a commentary for screen readers. */

import { respell, spoken } from "./cards.js";
import { h } from "./dom.js";
import { withNames } from "./names.js";

const SHOWN_FOR = 3600;
const PER_LETTER = 20;
const LINES_KEPT = 20;
const NEWS = { shownFor: 4500, atOnce: 3, onLowScreen: 2, lowScreen: 480 };

const toast = h("div", { class: "toast", role: "alert" });
const commentary = h("div", { class: "visually-hidden", role: "log" });
// Each line is announced once, whereas this moves from sheet to sheet.
const news = h("div", { class: "news", "aria-hidden": "true" });
/** @type {{text: string, players: {name: string}[]}[]} */
const unshown = [];
let timer = 0;

/** An open dialog makes the rest of the page inert, so these must move into it. */
function nearby(/** @type {HTMLElement} */ node) {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (node.parentNode !== host) host.append(node);
  return node;
}

export function installNotices() {
  document.body.append(toast, commentary, news);
  new MutationObserver(() => nearby(news)).observe(document.body, { childList: true });
}

/** @type {(text: string) => string} */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export function notify(text) {
  nearby(toast).replaceChildren(h("p", {}, sentence(respell(text))));
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), SHOWN_FOR + text.length * PER_LETTER);
}

/** @param {string} text */
export function announce(text) {
  nearby(commentary).append(h("p", {}, respell(text, spoken)));
  while (commentary.children.length > LINES_KEPT) commentary.firstChild?.remove();
}

/**
 * Tells of something that has happened. Each line has its full time, however many come together.
 * @type {(text: string, players?: {name: string}[]) => void}
 */
export function report(text, players = []) {
  announce(text);
  unshown.push({ text, players });
  showNews();
}

function showNews() {
  const room = innerHeight < NEWS.lowScreen ? NEWS.onLowScreen : NEWS.atOnce;
  for (const { text, players } of unshown.splice(0, Math.max(0, room - news.children.length))) {
    const line = nearby(news).appendChild(h("p", {}, ...withNames(respell(text), players)));
    const expire = () => {
      line.remove();
      showNews();
    };
    setTimeout(expire, NEWS.shownFor + text.length * PER_LETTER);
  }
}

/** On leaving the table that it was of. */
export function clearNews() {
  unshown.length = 0;
  news.replaceChildren();
}
