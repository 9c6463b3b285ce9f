/** Passing remarks: an answer to a tap, the news of a table, and a commentary for screen readers. */

import { respell } from "./cards.js";
import { h } from "./dom.js";
import { withNames } from "./names.js";
import { inWords } from "./speech.js";

const SHOWN_FOR = 3600;
const SHOWN_AT_LEAST = 2000;
const PER_LETTER = 20;
const LINES_KEPT = 20;
const NEWS = { shownFor: 4500, atOnce: 3, onLowScreen: 2, lowScreen: 480 };

const toast = h("div", { class: "toast", role: "alert" });
const commentary = h("div", { class: "visually-hidden", role: "log" });
// Each line is announced once, whereas this moves from sheet to sheet.
const news = h("div", { class: "news", "aria-hidden": "true" });
/** @type {{text: string, players: {name: string}[], topic: string}[]} */
let unshown = [];
let timer = 0;
let notified = { text: "", at: 0 };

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
  notified = { text, at: performance.now() };
  hideAfter(SHOWN_FOR + text.length * PER_LETTER);
}

function hideAfter(/** @type {number} */ wait) {
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), wait);
}

/** For an answer that is about something no longer on show. */
export const clearNotice = () => toast.replaceChildren();

/** Takes down an answer that may no longer be true, once there has been time to read it. */
export function outdate(/** @type {string} */ text) {
  if (text === notified.text) hideAfter(notified.at + SHOWN_AT_LEAST - performance.now());
}

/** @param {string} text */
export function announce(text) {
  nearby(commentary).append(h("p", {}, inWords(text)));
  while (commentary.children.length > LINES_KEPT) commentary.firstChild?.remove();
}

/**
 * Tells of something that has happened. Each line has its full time, however many come together,
 * unless a later one has its `topic`.
 * @type {(text: string, players?: {name: string}[], topic?: string) => void}
 */
export function report(text, players = [], topic = "") {
  announce(text);
  if (topic) withdrawNews(topic);
  unshown.push({ text, players, topic });
  showNews();
}

/** For what has ceased to be true. */
export function withdrawNews(/** @type {string} */ topic) {
  unshown = unshown.filter((item) => item.topic !== topic);
  for (const line of news.querySelectorAll("p")) if (line.dataset.topic === topic) line.remove();
  showNews();
}

function showNews() {
  const room = innerHeight < NEWS.lowScreen ? NEWS.onLowScreen : NEWS.atOnce;
  for (const { text, players, topic } of unshown.splice(
    0,
    Math.max(0, room - news.children.length),
  )) {
    const line = nearby(news).appendChild(h("p", {}, ...withNames(respell(text), players)));
    line.dataset.topic = topic;
    const expire = () => {
      line.remove();
      showNews();
    };
    setTimeout(expire, NEWS.shownFor + text.length * PER_LETTER);
  }
}

/** On leaving the table that it was of. */
export function clearNews() {
  unshown = [];
  news.replaceChildren();
}
