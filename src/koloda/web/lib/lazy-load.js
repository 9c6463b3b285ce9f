/** What most visits never need: its phrases and styles are fetched on first use. */

import { host } from "../net/host.js";
import { h } from "./dom.js";
import { addPhrases } from "./i18n.js";

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();

/** @param {string} href */
const addStyles = (href) =>
  new Promise((resolve, reject) => {
    const link = h("link", { rel: "stylesheet", href: host.file(href) });
    link.onload = resolve;
    link.onerror = reject;
    document.head.append(link);
  });

/**
 * @param {string | undefined} part its phrases are in `locales/LANG/web-PART.json`
 * @param {...string} sheets
 */
export function loadPart(part, ...sheets) {
  /** @type {(name: string, load: (name: string) => Promise<unknown>) => unknown} */
  const once = (name, load) => {
    const forget = (/** @type {unknown} */ failure) => {
      loads.delete(name);
      throw failure;
    };
    if (!loads.has(name)) loads.set(name, load(name).catch(forget));
    return loads.get(name);
  };
  return Promise.all([
    part && once(part, addPhrases),
    ...sheets.map((href) => once(href, addStyles)),
  ]);
}
