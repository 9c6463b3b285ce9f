/** Keeps the list of a player's tables fresh, without moving it under a finger. */

/** @import { Listed } from "../types.js" */
import { recall, remember } from "../lib/storage.js";
import { api, apiDelete } from "../net/api.js";
import { host } from "../net/host.js";

const EVERY = 4000;
// Out of sight, the list still puts "Your turn" in the tab's title.
const EVERY_HIDDEN = 20000;
const STILL_FOR = 700;

// A server and its offline site share their storage, but not their tables.
const countKey = () => (host.local ? "site.tables" : "tables");

/** @type {(table: Listed) => number} */
const urgency = ({ your_turn, status }) => Number(your_turn) + Number(status === "playing");

export class TableList {
  /** @type {Listed[] | null} Until the server has answered, there is none. */
  tables = null;
  /** How many there were last time, so that their room can be kept. */
  expected = Number(recall(countKey(), 0)) || 0;
  /** The server's words, if its owner has banned this player. */
  ban = "";
  #asked = 0;
  #timer = 0;
  #pressed = false;
  #touchedAt = -Infinity;
  #changed;
  #signal;

  /**
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(changed, signal) {
    this.#changed = changed;
    this.#signal = signal;
  }

  start() {
    const how = { signal: this.#signal, capture: true, passive: true };
    for (const type of ["pointerdown", "pointerup", "pointercancel", "scroll"]) {
      const touched = () => {
        this.#pressed = type === "pointerdown";
        this.#touchedAt = performance.now();
      };
      addEventListener(type, touched, how);
    }
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(true), how);
    // Another window of this browser may have sat down somewhere.
    for (const type of ["online", "focus", "player"])
      addEventListener(type, () => this.refresh(), { signal: this.#signal });
    this.#signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.refresh(true);
  }

  /** @param {boolean} sort while the list is being looked at, each table keeps its place */
  async refresh(sort = false) {
    clearTimeout(this.#timer);
    const asked = ++this.#asked;
    const current = () => asked === this.#asked && !this.#signal.aborted;
    /** @type {{tables?: Listed[], ban?: string}} */
    const { tables, ban = "" } = await api("tables").catch(({ code, message }) =>
      code === "forbidden" ? { tables: [], ban: message } : {},
    );
    this.ban = ban;
    const ordered = tables && this.#ordered(tables, sort);
    while (current() && ordered && this.#moves(ordered) && this.#inUse())
      await new Promise((done) => setTimeout(done, STILL_FOR / 4));
    if (!current()) return;
    if (ordered) this.#show(ordered);
    // Only this browser can add to an empty list, and it is asked for again on return to the tab.
    if (tables?.length === 0) return;
    this.#timer = setTimeout(() => this.refresh(), document.hidden ? EVERY_HIDDEN : EVERY);
  }

  /** @param {string} table */
  async remove(table) {
    await apiDelete(`tables/${table}`).catch((refusal) => {
      if (refusal.code !== "not_found") throw refusal;
    });
    this.#show((this.tables ?? []).filter(({ id }) => id !== table));
    this.refresh();
  }

  /** @type {(tables: Listed[], sort: boolean) => Listed[]} */
  #ordered(tables, sort) {
    const before = sort ? [] : (this.tables ?? []).map(({ id }) => id);
    const place = (/** @type {Listed} */ { id }) =>
      before.includes(id) ? before.indexOf(id) : before.length;
    return tables.sort((a, b) => place(a) - place(b) || urgency(b) - urgency(a));
  }

  /** @param {Listed[]} tables */
  #moves(tables) {
    const shown = this.tables;
    if (!shown) return tables.length !== this.expected;
    return tables.length !== shown.length || tables.some(({ id }, at) => id !== shown[at].id);
  }

  #inUse() {
    return !document.hidden && (this.#pressed || performance.now() - this.#touchedAt < STILL_FOR);
  }

  /** @param {Listed[]} tables */
  #show(tables) {
    this.tables = tables;
    if (this.expected !== tables.length) remember(countKey(), tables.length);
    this.expected = tables.length;
    this.#changed();
  }
}
