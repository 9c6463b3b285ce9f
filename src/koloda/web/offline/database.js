/** Sorted text keys with text values, in IndexedDB. See `koloda.offline.store.Database`. */

/** @import { Status } from "./types.js" */

const STORE = "rows";

/** @typedef {[string, string]} Pair a range of keys with both its ends, or a key and its value */
/**
 * @typedef {object} Rows
 * @property {(ranges: Pair[]) => Promise<Pair[][]>} read
 * @property {(expected: [string, string | null][], puts: Pair[], deleted: Pair[]) => Promise<boolean>} write
 */

/** @returns {Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("koloda", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });

/** @returns {Promise<Rows>} */
async function storedRows() {
  let connection = await connect();

  /** @type {(mode: IDBTransactionMode, work: (store: IDBObjectStore) => void) => Promise<void>} */
  async function transact(mode, work) {
    const begin = () => connection.transaction(STORE, mode, { durability: "strict" });
    let transaction;
    try {
      transaction = begin();
    } catch {
      // A browser may close the connection of a tab in the background.
      connection = await connect();
      transaction = begin();
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      work(transaction.objectStore(STORE));
    });
  }

  return {
    async read(ranges) {
      /** @type {IDBRequest<any[]>[][]} */
      let asked = [];
      await transact("readonly", (store) => {
        const bounds = ranges.map(([first, last]) => IDBKeyRange.bound(first, last));
        asked = bounds.map((range) => [store.getAllKeys(range), store.getAll(range)]);
      });
      return asked.map(([keys, values]) => {
        const found = values.result;
        return keys.result.map((key, at) => [key, found[at]]);
      });
    },

    async write(expected, puts, deleted) {
      let written = false;
      await transact("readwrite", (store) => {
        const found = expected.map(([key]) => store.get(key));
        const change = () => {
          if (expected.some(([, value], at) => (found[at].result ?? null) !== value)) return;
          for (const [first, last] of deleted) store.delete(IDBKeyRange.bound(first, last));
          for (const [key, value] of puts) store.put(value, key);
          written = true;
        };
        // Requests are answered in order.
        if (found.length) found[found.length - 1].onsuccess = change;
        else change();
      });
      return written;
    },
  };
}

/** @returns {Rows} for a browser that will store nothing */
function rowsInMemory() {
  /** @type {Map<string, string>} */
  const rows = new Map();
  const within = (/** @type {Pair} */ [first, last]) =>
    [...rows].filter(([key]) => first <= key && key <= last).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    read: async (ranges) => ranges.map(within),
    async write(expected, puts, deleted) {
      if (expected.some(([key, value]) => (rows.get(key) ?? null) !== value)) return false;
      for (const [key] of deleted.flatMap(within)) rows.delete(key);
      for (const [key, value] of puts) rows.set(key, value);
      return true;
    },
  };
}

/** @param {(storage: Status["storage"]) => void} tell is told whenever that changes */
export async function openDatabase(tell) {
  /** @type {Status["storage"]} */
  let standing = "working";
  const note = (/** @type {Status["storage"]} */ now) => {
    if (standing === now || standing === "memory") return;
    standing = now;
    tell(now);
  };
  const rows = await storedRows().catch(() => {
    note("memory");
    return rowsInMemory();
  });
  /** @type {(error: Error) => never} */
  const fail = ({ name, message }) => {
    note(name === "QuotaExceededError" ? "full" : "failing");
    throw new Error(`${name}: ${message}`);
  };
  return {
    /** @type {(ranges: string) => Promise<string>} */
    read: (ranges) => rows.read(JSON.parse(ranges)).then(JSON.stringify, fail),

    /** @type {(expected: string, puts: string, deleted: string) => Promise<boolean>} */
    async write(expected, puts, deleted) {
      const [before, after] = [expected, puts].map((text) => Object.entries(JSON.parse(text)));
      const written = await rows.write(before, after, JSON.parse(deleted)).catch(fail);
      if (written) note("working");
      return written;
    },
  };
}
