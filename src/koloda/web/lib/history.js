/**
 * The tab's history. An open sheet has an entry of its own, always the last, so that Back closes
 * the sheet. The pages hear only of the steps that lead to another page.
 */

const { sheet, ...found } = history.state ?? {};

/** @type {Record<string, string>} What goes along to every entry. */
export const carried = found;

let atSheet = Boolean(sheet);
/** @type {(() => void) | undefined} Set while a sheet is open. */
let onBack;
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
    destination = onBack = undefined;
    dispatchEvent(new Event("popstate"));
  } else if (onBack && !atSheet) {
    atSheet = true;
    history.pushState(entry(), "");
  } else if (!onBack && atSheet) step(-1);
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

/** A replay keeps its place in its address, after what names the page. */
const pageOf = (/** @type {string} */ address) => address.split("&")[0];

let shown = pageOf(location.href);

addEventListener("popstate", (event) => {
  const [before, fromSheet, own] = [shown, atSheet, stepping];
  shown = pageOf(location.href);
  if (!event.isTrusted) return;
  atSheet = Boolean(history.state?.sheet);
  stepping = false;
  if (shown !== before || !(fromSheet || atSheet)) onBack = undefined;
  else {
    event.stopImmediatePropagation();
    saveCarried();
    const back = !own && !atSheet;
    if (back) onBack?.();
    // It led to another sheet. Browsers skip the entries of a page that adds one with no tap.
    if (back && onBack) step(1);
  }
  queueMicrotask(reconcile);
});

// After a reload, the sheet is gone.
reconcile();
