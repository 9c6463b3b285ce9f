/**
 * Finds each game of the catalogue in the folder of its name. Its `index.js` is fetched at the
 * start, and its layout when it is played. Whatever a game lacks is filled in with a default.
 */

/** @import { Game, GameFolder, Layout, LayoutFiles } from "../types.js" */
import { addPart } from "../art/index.js";
import { garland, ground, lyingCard, rays } from "../art/ornament.js";
import { RED } from "../art/svg.js";
import { catalogue } from "../lib/i18n.js";
import { loadPart } from "../lib/lazy-load.js";

/** @typedef {{game: string, gentle?: boolean}} Played */

/** @type {Required<Omit<GameFolder, "children" | "featured">>} */
const DEFAULT = {
  position: Number.MAX_SAFE_INTEGER,
  opponents: [],
  puzzles: false,
  deck: (shuffle) => shuffle(),
  table: { layout: "default-layout.js" },
  picture: () => [
    ground("#23794a"),
    rays("#2c8856", 80, 62),
    garland(RED),
    lyingCard("back", 54, 62, 0.48, -16),
    lyingCard("back", 80, 56, 0.48),
    lyingCard("AH", 106, 62, 0.48, 16),
  ],
};

/** @type {Map<string, GameFolder>} */
const folders = new Map();
/** @type {Map<string, Layout>} By file. */
const layouts = new Map();
/** @type {Map<string, number>} */
const failures = new Map();

/** A browser remembers a failed import, so the next try must have another address. */
async function importDefault(/** @type {string} */ path) {
  const tries = failures.get(path) ?? 0;
  try {
    return (await import(`./${path}${tries ? `?retry=${tries}` : ""}`)).default;
  } catch (failure) {
    failures.set(path, tries + 1);
    throw failure;
  }
}

/** @param {Game} game */
async function loadFolder({ name }) {
  const path = `${name}/index.js`;
  const found = await importDefault(path).catch(async (failure) => {
    // An import does not say why it failed, and a lost connection is no reason for a default.
    if ((await fetch(new URL(path, import.meta.url))).status !== 404) throw failure;
    return {};
  });
  folders.set(name, found);
  addPart(`game-${name}`, folderOf(name).picture().join(""));
}

export const loadGames = () =>
  Promise.all(catalogue.games.filter(({ name }) => !folders.has(name)).map(loadFolder));

/** @param {string} game */
export const folderOf = (game) => ({ ...DEFAULT, ...folders.get(game) });

export const gamesInOrder = () =>
  [...catalogue.games].sort((a, b) => folderOf(a.name).position - folderOf(b.name).position);

/** @type {(played: Played) => LayoutFiles} */
function filesOf({ game, gentle }) {
  const { table, children } = folderOf(game);
  return (gentle && children) || table;
}

/** @param {Played} played */
export async function loadLayout(played) {
  const { layout, styles, phrases } = filesOf(played);
  if (layouts.has(layout)) return;
  const sheets = styles ? [`games/${styles}`] : [];
  const [loaded] = await Promise.all([importDefault(layout), loadPart(phrases, ...sheets)]);
  layouts.set(layout, loaded);
}

/** @returns {Promise<((main: HTMLElement) => unknown) | undefined>} */
export async function loadParentsPage(/** @type {string} */ game) {
  const path = folderOf(game).children?.parents;
  return path && importDefault(path);
}

/** @type {(played: Played) => Layout} There is none until `loadLayout` is done. */
export const layoutOf = (played) => /** @type {Layout} */ (layouts.get(filesOf(played).layout));
