/** What the coach found in a player's latest deals. It is kept so that each is reviewed once. */

/** @import { History } from "../protocol.js" */
/** @import { Reviewed } from "./types.js" */
import { catalogue, gameNamed } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { api } from "../net/api.js";
import { fetchMistakes } from "./api.js";

const LATEST = 20;
const BUSY = ["too_fast", "unavailable"];
const UNREVIEWABLE = ["malformed", "not_found"];
const WAIT = 12_000;

/** @type {Record<string, Reviewed> | undefined} Here too, in case the storage is full. */
let held;

/** @returns {Record<string, Reviewed>} by deal, the newest first */
export function findings() {
  const { version, deals } = recall("findings", { version: "", deals: {} });
  // Another release's coach may judge otherwise.
  return held ?? (version === catalogue.version ? deals : {});
}

/** With several seats at one phone, nobody knows whose a mistake was. */
export async function latestDeals() {
  const { games } = /** @type {History} */ (await api("me/games"));
  const own = games.filter(
    ({ game, result, practice }) => result && !practice && gameNamed(game)?.skill,
  );
  const deals = own.slice(0, LATEST);
  keep(deals, {});
  return deals;
}

/** @type {(deals: History["games"], news: Record<string, Reviewed>) => void} */
function keep(deals, news) {
  const known = { ...findings(), ...news };
  const kept = deals.filter(({ deal }) => known[deal]).map(({ deal }) => [deal, known[deal]]);
  held = Object.fromEntries(kept);
  remember("findings", { version: catalogue.version, deals: held });
}

/**
 * Has the coach go through those that it has not, one at a time, waiting while it is busy.
 * @type {(deals: History["games"], told: () => unknown, signal: AbortSignal) => Promise<void>}
 */
export async function reviewAll(deals, told, signal) {
  for (const { deal, seat, game } of deals) {
    while (!signal.aborted && !findings()[deal]) {
      try {
        keep(deals, { [deal]: await fetchMistakes(deal, seat, signal) });
      } catch (refusal) {
        const { code } = /** @type {{code: string}} */ (refusal);
        if (BUSY.includes(code)) await new Promise((done) => setTimeout(done, WAIT));
        else if (!UNREVIEWABLE.includes(code)) throw refusal;
        else keep(deals, { [deal]: { game, decisions: 0, mistakes: [] } });
      }
      await told();
    }
  }
}
