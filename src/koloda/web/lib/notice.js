/** Passing remarks: one shown for a few seconds, and a running commentary for screen readers. */

import { respell, spoken } from "./cards.js";
import { h } from "./dom.js";

const SHOWN_FOR = 3600;
const LINES_KEPT = 20;

const toast = h("div", { class: "toast", role: "alert" });
const commentary = h("div", { class: "visually-hidden", role: "log" });
let timer = 0;

/** An open dialog makes the rest of the page inert, so these must move into it. */
function nearby(/** @type {HTMLElement} */ node) {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (node.parentNode !== host) host.append(node);
  return node;
}

export const installNotices = () => document.body.append(toast, commentary);

/** @type {(text: string) => string} */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export function notify(text) {
  nearby(toast).replaceChildren(h("p", {}, sentence(respell(text))));
  clearTimeout(timer);
  timer = setTimeout(() => toast.replaceChildren(), SHOWN_FOR + text.length * 20);
}

/** @param {string} text */
export function announce(text) {
  nearby(commentary).append(h("p", {}, respell(text, spoken)));
  while (commentary.children.length > LINES_KEPT) commentary.firstChild?.remove();
}
