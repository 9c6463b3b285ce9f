/** Builds elements. Strings only ever become text, so a name cannot become markup. */

import { appeared, busyWhile } from "./input-guard.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [props] attributes, `onclick` and `onsubmit`. A listener that
 *   returns a promise is not called again until it settles
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") {
      const acts = name === "onclick" || name === "onsubmit";
      Object.assign(node, {
        [name]: acts ? busyWhile(/** @type {() => unknown} */ (value)) : value,
      });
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
 * Makes these the children, changing only what differs. Focus, half-typed text and a tap in
 * progress all survive, so a listener must find its elements through the event.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  morph(parent, h("div", {}, ...children));
}

/** @type {(node: Node) => string} */
const kindOf = (node) =>
  node instanceof Element
    ? `${node.tagName} ${node.getAttribute("data-key") ?? node.classList[0]}`
    : node.nodeName;

/** @type {(node: Node) => boolean} */
const hasControl = (node) =>
  node instanceof Element &&
  (node.matches("button, a") || node.querySelector("button, a") !== null);

/** Whether a <details> is open is the player's business, and a busy control stays so. */
const KEPT = ["open", "data-pending"];

/** @type {(parent: Element, model: Element) => void} */
function morph(parent, model) {
  const old = [...parent.childNodes];
  const wanted = [...model.childNodes].map((fresh) => {
    const at = old.findIndex((node) => kindOf(node) === kindOf(fresh));
    return at < 0 ? fresh : update(old.splice(at, 1)[0], fresh);
  });
  if (old.some(hasControl)) {
    for (const node of model.children)
      if (wanted.includes(node) && hasControl(node)) appeared(node);
  }
  for (const node of [...parent.childNodes]) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @type {(node: ChildNode, fresh: ChildNode) => ChildNode} */
function update(node, fresh) {
  if (node instanceof HTMLElement && fresh instanceof HTMLElement) {
    for (const name of node.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && !KEPT.includes(name)) node.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    Object.assign(node, { onclick: fresh.onclick, onsubmit: fresh.onsubmit });
    morph(node, fresh);
    return node;
  }
  return node.isEqualNode(fresh) ? node : fresh;
}

/** @type {(node: HTMLElement, box: import("../types.js").Box) => void} */
export function place(node, { x, y, w, h }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });
}

/** @type {(...names: Child[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {(count: number) => number[]} */
export const range = (count) => Array.from({ length: Math.max(0, count) }, (_, index) => index);
