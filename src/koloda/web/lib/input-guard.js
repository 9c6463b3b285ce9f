/**
 * Stops the clicks that nobody meant, before any control hears of them: the second of a double tap
 * or a double Enter, one on a control that is still busy, and one that was aimed at something else.
 * A control that is made to be pressed again and again says so with `data-repeats`.
 */

// Milliseconds: between the presses of a double tap; the longest that a run of them is ignored;
// and the least in which a player can see a change and stop their finger.
const DOUBLE = 400;
const LONGEST_RUN = 900;
export const REACTION = 250;
// Pixels: presses this close are at one spot, even across an edge; a double tap strays no further.
const SAME_SPOT = 12;
const STRAY = 40;

const CONTROLS = "button, a[href], summary";
const FIELDS = "input, textarea, select, label";

/** @typedef {{time: number, x: number, y: number, key: boolean, held: boolean}} Press */
/** @typedef {Map<Element, {box: DOMRect, text: string | null}>} Controls */

/** @type {Press | undefined} The press that the next click comes of. */
let press;
/**
 * The last click let through, with the controls that were in reach then. `latest` is the time of
 * the last press in its run.
 * @type {{press: Press, latest: number, control: Element, repeats: boolean, around: Controls} | undefined}
 */
let last;
/** @type {Event | undefined} */
let click;
/** @type {WeakMap<Element, number>} */
const surprises = new WeakMap();

/** @returns {Controls} */
function inReach() {
  const scope = document.querySelector("dialog[open]") ?? document;
  return new Map(
    [...scope.querySelectorAll(CONTROLS)].map((node) => [
      node,
      { box: node.getBoundingClientRect(), text: node.textContent },
    ]),
  );
}

/** @type {(now: Press, control: Element, event: MouseEvent) => boolean} */
function isDouble(now, control, { clientX: x, clientY: y }) {
  const again = control === last?.control;
  const repeats = again && control.hasAttribute("data-repeats");
  if (now.held) return !(repeats && last?.repeats);
  if (!last || repeats || now.key !== last.press.key) return false;
  if (now.time - last.latest > DOUBLE || now.time - last.press.time > LONGEST_RUN) return false;
  const distance = Math.hypot(now.x - last.press.x, now.y - last.press.y);
  if (now.key || again || distance < SAME_SPOT) return true;
  if (distance > STRAY) return false;
  // A neighbour can have been meant only if it was there to be seen.
  const { box, text } = last.around.get(control) ?? {};
  const within = box && x >= box.left - 1 && x <= box.right && y >= box.top - 1 && y <= box.bottom;
  return !within || text !== control.textContent;
}

/** @type {(node: Element | null, time: number) => boolean} */
const tooNew = (node, time) =>
  node !== null &&
  (time - (surprises.get(node) ?? -Infinity) < REACTION || tooNew(node.parentElement, time));

/** @param {MouseEvent} event */
function judge(event) {
  const { target } = event;
  if (!event.isTrusted || !(target instanceof Element)) return;
  // A screen reader's click comes of no press.
  const now = press ?? { time: event.timeStamp, x: 0, y: 0, key: true, held: false };
  press = undefined;
  const control = target.closest(CONTROLS) ?? target;
  if (control.closest(FIELDS)) return;
  const repeats = control.hasAttribute("data-repeats");
  const double = isDouble(now, control, event);
  if (double && last) last.latest = now.time;
  if (double || (!repeats && control.closest("[data-pending]")) || tooNew(control, now.time)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  click = event;
  last = { press: now, latest: now.time, control, repeats, around: inReach() };
}

export function guardInput() {
  /** @param {PointerEvent} event */
  const touched = ({ timeStamp, clientX, clientY }) => {
    press = { time: timeStamp, x: clientX, y: clientY, key: false, held: false };
  };
  /** @param {KeyboardEvent} event */
  const typed = ({ timeStamp, key, repeat }) => {
    const presses = key === "Enter" || key === " ";
    // Space clicks only once it is let go, however long it was held.
    if (key === " " && repeat) return;
    press = presses ? { time: timeStamp, x: 0, y: 0, key: true, held: repeat } : undefined;
    // Any other key shows that the next Enter is a new one.
    if (!presses) last = undefined;
  };
  addEventListener("pointerdown", touched, true);
  addEventListener("keydown", typed, true);
  addEventListener("click", judge, true);
}

/** Says that this has taken the place of something else. Unless a click did that, it must be seen first. */
export function appeared(/** @type {Element} */ node) {
  if (!click?.eventPhase) surprises.set(node, performance.now());
}

/**
 * The same listener, but its element is busy for as long as the promise that it returns is pending.
 * @param {(event: Event) => unknown} listener
 */
export const busyWhile = (listener) => (/** @type {Event} */ event) => {
  const node = /** @type {Element} */ (event.currentTarget);
  // A form can be submitted with no click.
  if (event.type === "submit" && node.hasAttribute("data-pending")) return event.preventDefault();
  const work = listener(event);
  if (!(work instanceof Promise)) return;
  node.toggleAttribute("data-pending", true);
  work.finally(() => node.removeAttribute("data-pending"));
};
