/**
 * The tab's history. An open sheet has an entry of its own, always the last, so that Back closes
 * the sheet. A page that asks before it is left has that entry too. The pages hear only of the steps
 * that lead to another page.
 */

const { sheet, ...found } = history.state ?? {};

/** @type {Record<string, string>} What goes along to every entry. */
export const carried = found;

let atSheet = Boolean(sheet);
/** @type {(() => void) | undefined} Set while a sheet is open. */
let onBack;
/** @type {(() => void) | undefined} What Back does with no sheet open, if not leave the page. */
let guard;
const caught = () => onBack ?? guard;
// A step of our own takes a while, and the history must not be changed until it is over.
let stepping = false;
/** @type {string | undefined} */
let destination;

const entry = () => (atSheet ? { ...carried, sheet: true } : carried);

export const saveCarried = () => history.replaceState(entry(), "");

/** @param {number} by */
function step(by) {
  stepping = true;
  history.go(by);
}

function reconcile() {
  if (stepping) return;
  if (destination !== undefined) {
    history[atSheet ? "replaceState" : "pushState"](carried, "", destination);
    atSheet = false;
    destination = onBack = guard = undefined;
    dispatchEvent(new Event("popstate"));
  } else if (caught() && !atSheet) {
    atSheet = true;
    history.pushState(entry(), "");
  } else if (!caught() && atSheet) step(-1);
}

/** Goes to another address of the page, taking `carried` along. */
export function navigate(/** @type {string} */ address) {
  destination = address;
  reconcile();
}

/** @param {() => void} [close] what Back is to do, or nothing once it is to leave the page again */
export function catchBack(close) {
  onBack = close;
  // Later, since one sheet often gives way to another, or to another page.
  queueMicrotask(reconcile);
}

/** @param {() => void} [ask] what Back is to do instead of leaving the page, or nothing once it may */
export function guardBack(ask) {
  guard = ask;
  queueMicrotask(reconcile);
}

/** A replay keeps its place in its address, after what names the page. */
const pageOf = (/** @type {string} */ address) => address.split("&")[0];

let shown = pageOf(location.href);

addEventListener("popstate", (event) => {
  const [before, fromSheet, own] = [shown, atSheet, stepping];
  shown = pageOf(location.href);
  if (!event.isTrusted) return;
  atSheet = Boolean(history.state?.sheet);
  stepping = false;
  if (shown !== before) guard = undefined;
  if (shown !== before || !(fromSheet || atSheet)) onBack = undefined;
  else {
    event.stopImmediatePropagation();
    saveCarried();
    const back = !own && !atSheet;
    if (back) caught()?.();
    // It led to another sheet. Browsers skip the entries of a page that adds one with no tap.
    if (back && caught()) step(1);
  }
  queueMicrotask(reconcile);
});

// After a reload, the sheet is gone.
reconcile();
