/** What the browser remembers. Where storage is refused, the tab's history entry holds it. */

/** @type {Record<string, string>} */
const memory = { ...history.state };

/** @returns {Storage[]} */
function stores() {
  return /** @type {const} */ (["localStorage", "sessionStorage"]).flatMap((name) => {
    try {
      return window[name] ?? [];
    } catch {
      return [];
    }
  });
}

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  const kept = [memory[key], ...stores().map((store) => store.getItem(`koloda.${key}`))];
  try {
    return JSON.parse(kept.find(Boolean) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 */
export function remember(key, value) {
  for (const store of stores()) {
    try {
      if (value === null) store.removeItem(`koloda.${key}`);
      else store.setItem(`koloda.${key}`, JSON.stringify(value));
      delete memory[key];
      return;
    } catch {
      // Full or forbidden: try the next.
    }
  }
  memory[key] = JSON.stringify(value);
  history.replaceState(memory, "");
}

/** Goes to another address of the page, taking the memory along. */
export function navigate(/** @type {string} */ address) {
  history.pushState(memory, "", address);
  dispatchEvent(new Event("popstate"));
}
