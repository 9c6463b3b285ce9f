/** The playing surface, as pages use it: one configuration, states to show, and overlays. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Dealt } from "../types.js" */
/** @import { Config, Overlay, Slot } from "./types.js" */
import { fill } from "../lib/dom.js";
import { Playback } from "./playback.js";
import { Renderer } from "./renderer.js";

export class Board {
  #renderer;
  #playback;

  /** @param {Config} config */
  constructor(config) {
    this.#renderer = new Renderer({ ...config }, () => this.shown());
    this.#playback = new Playback(this.#renderer);
    Object.freeze(this);
  }

  /** To be put in the page. */
  get element() {
    return this.#renderer.node;
  }

  /** Whether any state is still to be played out. */
  get busy() {
    return this.#playback.busy;
  }

  /** Plays out a state's events, after those of the states before it. It is never changed. */
  show(/** @type {Dealt} */ state) {
    this.#playback.push(this.#renderer.receive(state));
  }

  /** @returns {Promise<void>} resolves once all the states so far have been played out */
  shown() {
    return this.#playback.shown();
  }

  /** Gets to the end of the states so far without showing their events. */
  skip() {
    this.#playback.skip();
  }

  /** For when the configuration or an overlay would now answer differently. */
  redraw() {
    this.#renderer.draw();
  }

  /** @param {Overlay} overlay */
  addOverlay(overlay) {
    this.#renderer.overlays.add(overlay);
    this.redraw();
  }

  /** @param {Overlay} overlay */
  removeOverlay(overlay) {
    if (this.#renderer.overlays.delete(overlay)) this.redraw();
  }

  /** @type {(slot: Slot, ...children: Child[]) => void} */
  fillSlot(slot, ...children) {
    fill(this.#renderer.controls.slots[slot], ...children);
  }

  /**
   * Shows a speech bubble, and answers whether that player has a seat for it.
   * @type {(player: string, text: string, look: "speech" | "emoji") => boolean}
   */
  say(player, text, look) {
    const { state, seats } = this.#renderer;
    const seat = state?.deal.seats.findIndex((seat) => seat.player === player) ?? -1;
    seats.say(seat, text, look);
    return seat >= 0;
  }

  /** @param {"prompt" | "playable"} [on] the prompt also stands in if no card is playable */
  focus(on = "prompt") {
    const card = on === "playable" && this.element.querySelector(".card-buttons [data-live]");
    (card instanceof HTMLElement ? card : this.#renderer.controls.prompt).focus({
      preventScroll: true,
    });
  }
}

Object.freeze(Board.prototype);
