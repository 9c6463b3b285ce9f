/** The page's phrases and the server's catalogue, in the player's language. */

/** @import { Catalogue, Game } from "../types.js" */
import { host } from "../net/host.js";
import { settings } from "./settings.js";

/** @type {Record<string, string | Record<string, string>>} */
let phrases = {};
let plurals = new Intl.PluralRules("en");

export const catalogue = /** @type {Catalogue} */ ({});

/** @type {Set<string>} Those that have been added, and so must follow a change of language. */
const parts = new Set();

/** @param {string} path */
async function get(path) {
  const response = await host.fetch(`api/${path}`);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

/** @param {string} lang */
export async function loadLanguage(lang = settings.lang) {
  const sets = ["", ...[...parts].map((part) => `&part=${part}`)];
  const [games, ...sayings] = await Promise.all([
    get(`catalogue?lang=${lang}`),
    ...sets.map((set) => get(`strings?lang=${lang}${set}`)),
  ]);
  Object.assign(catalogue, games);
  phrases = Object.assign({}, ...sayings);
  plurals = new Intl.PluralRules(lang);
}

/** @param {string} part */
export async function addPhrases(part) {
  parts.add(part);
  const added = await get(`strings?lang=${settings.lang}&part=${part}`);
  Object.assign(phrases, added);
}

/** @param {string} key */
export const hasPhrase = (key) => key in phrases;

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

/** Where the browser remembers that each lesson has been done. */
export const lessonKeys = () =>
  catalogue.games.flatMap((game) => [game, ...game.topics]).map(({ name }) => `lesson.${name}`);

/** @param {string} name */
export const gameNamed = (name) =>
  /** @type {Game} */ (catalogue.games.find((game) => game.name === name));
