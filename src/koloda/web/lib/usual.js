/** The last set-up of each game, which Play starts again. A change is a "usual" event on the window. */

/** @import { Table, Value } from "../types.js" */
import { folderOf } from "../games/registry.js";
import { range } from "./dom.js";
import { catalogue, gameNamed } from "./i18n.js";
import { preferredSetup } from "./settings.js";
import { recall, remember } from "./storage.js";

/** @typedef {{character: number, level: string}} Bot */
/**
 * @typedef {object} Setup
 * @property {Bot[]} bots the other seats, clockwise from the player's
 * @property {Record<string, Value>} options the house rules that are not the default
 * @property {string} [pace]
 * @property {number} clock
 * @property {boolean} strict
 * @property {boolean} hints
 * @property {boolean} rated
 */

/** One that the server's owner wrote. It has no rating, and so no deal with it is rated. */
export const isOwnersBot = (/** @type {{level: string}} */ { level }) => level.includes(":");

const isLevel = (/** @type {unknown} */ level) =>
  catalogue.levels.some(({ name }) => name === level);

/**
 * A bot for each seat: the one given, or else a free character, best one who is known for that level.
 * @param {(Partial<Bot> | null | undefined)[]} given
 * @param {number} count
 * @param {string} [otherwise] the level, if the first has none
 * @returns {Bot[]}
 */
export function botsFor(given, count, otherwise = catalogue.default_level) {
  const usual = [given[0]?.level, otherwise].find(isLevel) ?? catalogue.default_level;
  const free = new Map(catalogue.characters.map(({ id, level }) => [id, level]));
  const kept = range(count).map((at) => free.delete(given[at]?.character ?? -1));
  return range(count).map((at) => {
    const level = [given[at]?.level].find(isLevel) ?? usual;
    if (kept[at]) return { character: Number(given[at]?.character), level };
    const [character] = [...free].find(([, known]) => known === level) ?? [...free][0];
    free.delete(character);
    return { character, level };
  });
}

/**
 * Only what the catalogue still offers, since the storage may be old, or junk.
 * @type {(game: string, kept: any) => Setup}
 */
function setupFrom(game, kept) {
  const { players, options, skill } = gameNamed(game);
  const fits = Number.isInteger(kept.players) && kept.players >= players.least;
  const seats = fits && kept.players <= players.most ? kept.players : players.default;
  const changed = options.filter(({ name, values, default: usual }) =>
    values.some(({ value }) => value !== usual && value === kept.options?.[name]),
  );
  const first = kept.level ? [] : folderOf(game).opponents.map((character) => ({ character }));
  const bots = botsFor(Array.isArray(kept.bots) ? kept.bots : first, seats - 1, kept.level);
  return {
    bots,
    options: Object.fromEntries(changed.map(({ name }) => [name, kept.options[name]])),
    pace: typeof kept.pace === "string" ? kept.pace : undefined,
    clock: Number.isInteger(kept.clock) && kept.clock > 0 ? kept.clock : 0,
    strict: kept.strict === true,
    hints: kept.hints === true,
    rated: skill && kept.rated === true && !bots.some(isOwnersBot),
  };
}

/** @type {(game: string) => Setup} */
export const usualSetup = (game) => setupFrom(game, recall(`usual.${game}`, {}));

/** The game's defaults, against the same first opponent. */
export const plainSetup = (/** @type {string} */ game) =>
  setupFrom(game, { bots: usualSetup(game).bots });

/** @type {(game: string, changes: Partial<Setup>) => void} */
export function changeUsual(game, changes) {
  const setup = { ...usualSetup(game), ...changes };
  remember(`usual.${game}`, { ...setup, players: setup.bots.length + 1 });
  dispatchEvent(new Event("usual"));
}

/** The host's set-up. Where a friend sat, the bot that had that seat before keeps it. */
export function rememberSetup(/** @type {Table} */ table) {
  const { game, seats, options, clock, strict, hints, rated } = table;
  const own = seats.findIndex(({ you, host }) => you && host);
  if (own < 0 || table.gentle) return;
  const { bots: before, pace: usualPace } = usualSetup(game);
  const others = [...seats.slice(own + 1), ...seats.slice(0, own)];
  const given = others.map(({ character, level }, at) => {
    if (level !== null && character !== null) return { character, level };
    return others.some((seat) => seat.character === before[at]?.character) ? null : before[at];
  });
  // A pace that came with large print goes with it.
  const pace = table.pace === preferredSetup().pace ? usualPace : table.pace;
  changeUsual(game, {
    bots: botsFor(given, given.length),
    options,
    pace,
    clock,
    strict,
    hints,
    rated,
  });
}
