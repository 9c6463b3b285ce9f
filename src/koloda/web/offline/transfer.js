/** All that a player has here, as one file to take to another device; and a deal's record. */

import { h } from "../lib/dom.js";
import { catalogue, lessonKeys, t } from "../lib/i18n.js";
import { settings } from "../lib/settings.js";
import { recall, remember } from "../lib/storage.js";
import { latest, trained } from "../lib/training.js";
import { api, Refusal } from "../net/api.js";
import { host } from "../net/host.js";

const KIND = "koloda-export";
const FORMAT = 1;
const LARGEST = 64 * 2 ** 20;
const KEPT_FOR = 60_000;

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(key: string) => (brought: any, own: any) => unknown} Of two with one key, this browser's stays. */
const listBy = (key) => (brought, own) => {
  if (!Array.isArray(brought) || !brought.every(isObject)) return null;
  const all = [...(Array.isArray(own) ? own : []), ...brought];
  return all.filter((item, at) => all.findIndex((other) => other[key] === item[key]) === at);
};

/**
 * What is added to rather than replaced. Each gives null for a value of the wrong shape.
 * @type {Map<string, (brought: any, own: any) => unknown>}
 */
const MERGERS = new Map([
  ["settings", (brought, own) => (isObject(brought) ? { ...own, ...brought } : null)],
  [
    "puzzles",
    /** @type {(brought: any, own: any) => unknown} */
    (brought, own) => {
      if (!isObject(brought)) return null;
      const clean = Object.entries(brought).filter(([, verdict]) => verdict === "clean");
      return { ...brought, ...own, ...Object.fromEntries(clean) };
    },
  ],
  ["training", (brought) => (isObject(brought) ? latest(trained(), brought) : null)],
  ["deals", listBy("deal")],
  ["practice", listBy("name")],
]);

/** FNV-1a. It is against accidents, and must work where there is no `crypto.subtle`. */
function checksum(/** @type {unknown} */ value) {
  const text = JSON.stringify(value);
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(16);
}

/** What is the player's own. The token is not here, since it owns seats at a server. */
const carried = () => [
  ...MERGERS.keys(),
  "portrait",
  "onward",
  ...lessonKeys(),
  "real-cards",
  ...catalogue.games.map(({ name }) => `usual.${name}`),
];

function preferences() {
  const entries = carried().map((key) => [key, recall(key, null)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

/** @type {(name: string, text: string, type: string) => void} */
function offer(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}

/** @type {(address: string, how?: RequestInit) => Promise<string>} */
async function textOf(address, how) {
  const response = await host.fetch(`${address}?lang=${settings.lang}`, how).catch(() => null);
  if (!response) throw new Refusal({ code: "offline", text: t("web.offline") });
  if (!response.ok) throw new Refusal(await response.json());
  return response.text();
}

/** @param {string} address as `deal.record` gives it */
export async function downloadRecord(address) {
  const text = await textOf(address);
  const game = /^game = "(\w+)"/m.exec(text)?.[1] ?? "koloda";
  offer(`${game}-${address.split("/").at(-1)?.slice(0, 6)}.toml`, text, "application/toml");
}

/** @returns {Promise<string>} the file's name */
export async function exportAll() {
  const contents = { preferences: preferences(), games: await api("export") };
  const file = { kind: KIND, format: FORMAT, checksum: checksum(contents), contents };
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const name = `koloda-${local.toISOString().slice(0, 10)}.json`;
  offer(name, JSON.stringify(file), "application/json");
  return name;
}

/** @param {string} why */
const refusal = (why) => new Refusal({ code: "malformed", text: t(`offline.import.${why}`) });

/** @param {File} file */
async function contentsOf(file) {
  if (!(await file.slice(0, 200).text()).includes(`"${KIND}"`)) throw refusal("wrong");
  if (file.size > LARGEST) throw refusal("large");
  const { format, contents, checksum: sum } = JSON.parse(await file.text());
  if (format > FORMAT) throw refusal("newer");
  if (sum !== checksum(contents) || !isObject(contents.preferences)) throw refusal("damaged");
  return contents;
}

/**
 * All of it, or none.
 * @param {File} file
 * @returns {Promise<Record<"added" | "updated" | "known" | "copied", number>>} counts of tables
 */
export async function importAll(file) {
  const contents = await contentsOf(file).catch((error) => {
    throw error instanceof Refusal ? error : refusal("damaged");
  });
  const merged = Object.entries(contents.preferences)
    .filter(([key]) => carried().includes(key))
    .map(([key, value]) => {
      const merge = MERGERS.get(key);
      return { key, value: merge ? merge(value, recall(key, null)) : value };
    });
  if (merged.some(({ value }) => value === null)) throw refusal("damaged");
  const counts = await textOf("api/import", {
    method: "POST",
    body: JSON.stringify(contents.games),
  });
  for (const { key, value } of merged) remember(key, value);
  return JSON.parse(counts);
}
