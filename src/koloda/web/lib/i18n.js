/** The page's phrases and the server's catalogue, in the player's language. */

/** @import { Catalogue, Game } from "../types.js" */
import { settings } from "./settings.js";

/** @type {Record<string, string | Record<string, string>>} */
let phrases = {};
let plurals = new Intl.PluralRules("en");

/** @type {Catalogue} */
export let catalogue;

/** @param {string} lang */
export async function loadLanguage(lang = settings.lang) {
  const get = async (/** @type {string} */ what) => {
    const response = await fetch(`api/${what}?lang=${lang}`);
    if (!response.ok) throw new Error(`${what}: ${response.status}`);
    return response.json();
  };
  [phrases, catalogue] = await Promise.all([get("strings"), get("catalogue")]);
  plurals = new Intl.PluralRules(lang);
}

/**
 * A phrase with its `{holes}` filled; `count` picks among plural forms.
 * @type {(key: string, holes?: Record<string, string | number>) => string}
 */
export function t(key, holes = {}) {
  const entry = phrases[key];
  if (entry === undefined) {
    console.error(`No phrase ${key}`);
    return key;
  }
  const template = typeof entry === "string" ? entry : entry[plurals.select(Number(holes.count))];
  return template.replace(/\{(\w+)\}/g, (_, name) => String(holes[name]));
}

/** @param {string} name */
export const gameNamed = (name) =>
  /** @type {Game} */ (catalogue.games.find((game) => game.name === name));
