/** A place in the queue for a quick game, kept for as long as it is asked about. */

/** @import { Listed, Seek } from "../../protocol.js" */
/** @import { Refusal } from "../../net/api.js" */
/** @import { Options } from "./rules-line.js" */
import { profile } from "../../lib/profile.js";
import { api, apiDelete } from "../../net/api.js";

/** @typedef {{game: string, options: Options, avoid?: string[]}} Wanted */

const [FIRST_AFTER, EVERY] = [300, 1000];
// The server keeps a seek for eight to ten seconds. One that goes sooner was ended elsewhere.
const LAPSES_AFTER = 7000;
const PASSING = ["offline", "unavailable", "too_fast"];

export class Search {
  /** @type {Seek | undefined} */
  seek;
  /** Why the last request failed, while it is being tried again. */
  trouble = "";
  #wanted;
  #told;
  #stopped = false;
  #heardAt = 0;
  #timer = 0;
  /** @type {Promise<unknown>} */
  #asking = Promise.resolve();

  /**
   * @param {Wanted} wanted
   * @param {{changed: () => void, found: (table: string) => void, ended: (why: Refusal) => void}} told
   */
  constructor(wanted, told) {
    this.#wanted = wanted;
    this.#told = told;
    this.#next(0);
  }

  /** @param {number} delay */
  #next(delay) {
    this.#timer = setTimeout(() => {
      this.#asking = this.#ask();
    }, delay);
  }

  async #ask() {
    const [known, asked] = [this.seek, Date.now()];
    try {
      this.seek = await (known
        ? api(`seeks/${known.id}`)
        : api("seeks", { ...this.#wanted, ...profile() }));
      [this.trouble, this.#heardAt] = ["", asked];
    } catch (failure) {
      const refusal = /** @type {Refusal} */ (failure);
      if (refusal.code === "not_found" && Date.now() - this.#heardAt > LAPSES_AFTER)
        this.seek = undefined;
      else if (PASSING.includes(refusal.code)) this.trouble = refusal.message;
      else if (!this.#stopped) return this.#end(() => this.#told.ended(refusal));
    }
    if (this.#stopped) return;
    const table = this.seek?.table;
    if (table) return this.#end(() => this.#told.found(table));
    this.#told.changed();
    this.#next(known || this.trouble ? EVERY : FIRST_AFTER);
  }

  /** @param {() => void} tell */
  #end(tell) {
    this.#stopped = true;
    tell();
  }

  /** @returns {Promise<string | null>} the table, if it was too late */
  async stop() {
    if (this.#stopped) return null;
    this.#stopped = true;
    clearTimeout(this.#timer);
    // Otherwise nothing is awaited first, since the page may be closing.
    if (!this.seek) await this.#asking;
    if (!this.seek) return null;
    /** @type {Seek | null} One that cannot be cancelled lapses by itself. */
    const last = await apiDelete(`seeks/${this.seek.id}`).catch(() => null);
    return last?.table ?? null;
  }

  /** If it was too late, the others are spared their wait. */
  async cancel() {
    const table = await this.stop();
    if (!table) return;
    /** @type {{tables?: Listed[]}} */
    const { tables } = await api("tables").catch(() => ({}));
    // Another device may be playing there, and to leave then would be to lose.
    if (tables?.some(({ id, status }) => id === table && status !== "playing"))
      await apiDelete(`tables/${table}`).catch(() => {});
  }
}
