/** Builds elements. Strings only ever become text, so a name cannot become markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [props] attributes, and listeners such as `onclick`
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") {
      node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value !== false && value !== null && value !== undefined) {
      node.setAttribute(name, value === true ? "" : String(value));
    }
  }
  node.append(...present(children));
  return node;
}

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * Replaces the children, keeping focus and half-typed text in the control with the same `data-key`.
 * Unchanged children are left alone, so that a tap in progress is not lost; a listener must
 * therefore depend only on what its markup shows.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const fresh = h("div", {}, ...children);
  if (drawn.get(parent) === fresh.innerHTML) return;
  drawn.set(parent, fresh.innerHTML);
  const active = document.activeElement;
  const key = parent.contains(active) && active?.getAttribute("data-key");
  parent.replaceChildren(...fresh.childNodes);
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(heir instanceof HTMLElement)) return;
  if (heir instanceof HTMLInputElement && active instanceof HTMLInputElement) {
    if (heir.type === "text" && !heir.readOnly) heir.value = active.value;
  }
  heir.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @type {(node: HTMLElement, box: import("../types.js").Box) => void} */
export function place(node, { x, y, w, h }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
}

/** @type {(...names: Child[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {(count: number) => number[]} */
export const range = (count) => Array.from({ length: Math.max(0, count) }, (_, index) => index);
