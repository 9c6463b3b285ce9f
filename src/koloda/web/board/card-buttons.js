/**
 * Clear buttons laid over cards, so that fingers, keys and screen readers all meet real controls.
 * The group is one tab stop, with arrow keys inside it.
 */

/** @import { Box } from "../types.js" */
import { h, place } from "../lib/dom.js";
import { appeared, REACTION } from "../lib/input-guard.js";

const DRAG_AFTER = 10;

// Focus follows the play for everyone, but only someone at a keyboard wants to see it.
let keysInUse = false;
addEventListener(
  "keydown",
  () => {
    keysInUse = true;
  },
  true,
);
addEventListener(
  "pointerdown",
  () => {
    keysInUse = false;
  },
  true,
);

/**
 * @typedef {object} CardButton
 * @property {string} key
 * @property {Box} box
 * @property {string} label
 * @property {boolean} live whether it makes a move
 * @property {() => void} act
 * @property {boolean} [pressed]
 * @property {boolean} [repeats] whether a second tap is awaited, however soon
 * @property {string} [meaning] the kind of move that it makes
 * @property {boolean} [drags]
 * @property {string} [look]
 */

/**
 * @typedef {object} Listener
 * @property {(key: string | null, keyboard: boolean) => void} point
 * @property {(key: string, dx: number, dy: number) => void} drag
 * @property {(dropped: boolean) => void} release
 */

export class CardButtons {
  node = h("div", { class: "card-buttons", role: "toolbar" });
  /** @type {Map<string, {spec: CardButton, button: HTMLButtonElement}>} */
  held = new Map();
  /** Runs while the buttons stay where they were, though their cards are closing a gap. */
  staying = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.node.addEventListener("keydown", (event) => this.step(event));
  }

  /** @type {(label: string, buttons: CardButton[]) => void} */
  show(label, buttons) {
    this.node.setAttribute("aria-label", label);
    this.node.hidden = !buttons.length;
    if (buttons.some(({ key }) => !this.held.has(key))) this.follow();
    else if (buttons.length < this.held.size) this.stay();
    for (const [key, { button }] of this.held) {
      if (buttons.some((spec) => spec.key === key)) continue;
      this.held.delete(key);
      button.remove();
    }
    const focused = buttons.find(
      ({ key }) => this.held.get(key)?.button === document.activeElement,
    );
    const stop = focused ?? buttons.find((spec) => spec.live) ?? buttons[0];
    buttons.forEach((spec, at) => {
      const was = this.held.get(spec.key);
      const button = was?.button ?? this.make(spec.key);
      if (spec.meaning && was?.spec.meaning && spec.meaning !== was.spec.meaning) appeared(button);
      this.held.set(spec.key, { spec, button });
      if (this.node.children[at] !== button) this.node.insertBefore(button, this.node.children[at]);
      button.className = spec.look ?? "";
      button.tabIndex = spec === stop ? 0 : -1;
      button.setAttribute("aria-label", spec.label);
      button.toggleAttribute("data-live", spec.live);
      button.toggleAttribute("data-repeats", Boolean(spec.repeats));
      if (spec.pressed) button.setAttribute("aria-pressed", "true");
      else button.removeAttribute("aria-pressed");
      if (!this.staying) place(button, spec.box);
    });
  }

  /** A finger that is already on its way is aimed at where its card was. */
  stay() {
    clearTimeout(this.staying);
    this.staying = setTimeout(() => this.follow(), REACTION);
  }

  follow() {
    clearTimeout(this.staying);
    this.staying = 0;
    for (const { spec, button } of this.held.values()) place(button, spec.box);
  }

  /** @param {string} key */
  make(key) {
    const { listener } = this;
    const button = h("button", { type: "button", "data-button": key });
    /** @type {{x: number, y: number} | null} */
    let start = null;
    let dragged = false;
    /** @param {boolean} dropped */
    const end = (dropped) => {
      if (start && dragged) listener.release(dropped);
      start = null;
    };
    button.onpointerdown = (event) => {
      dragged = false;
      if (event.button || !event.isPrimary || !this.held.get(key)?.spec.drags) return;
      start = { x: event.clientX, y: event.clientY };
      button.setPointerCapture(event.pointerId);
    };
    button.onpointermove = ({ clientX, clientY }) => {
      if (!start) return;
      const [dx, dy] = [clientX - start.x, clientY - start.y];
      dragged ||= Math.hypot(dx, dy) > DRAG_AFTER;
      if (dragged) listener.drag(key, dx, dy);
    };
    button.onpointerup = () => end(true);
    button.onpointercancel = () => end(false);
    button.onclick = (event) => {
      // A drag ends in a click too; a key's click has no detail.
      if (!dragged || !event.detail) this.held.get(key)?.spec.act();
      dragged = false;
    };
    button.onpointerenter = () => listener.point(key, false);
    button.onpointerleave = () => listener.point(null, false);
    button.onfocus = () => keysInUse && listener.point(key, true);
    button.onblur = () => listener.point(null, true);
    return button;
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    const buttons = [...this.node.querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : buttons.at(to % buttons.length);
    if (!next) return;
    event.preventDefault();
    for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  }
}
