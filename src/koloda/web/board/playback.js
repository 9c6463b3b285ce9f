/** Plays the server's states one after another, at a pace that can be followed. */

/** @import { Dealt, Step } from "../types.js" */
/** @import { Board } from "./board.js" */
import { announce } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { advance, beforeDeal, sceneOf } from "./scene.js";

/** @type {Record<string, number>} Milliseconds until the next step, where not the usual. */
const BEATS = {
  bout: 0,
  pass: 120,
  done: 120,
  draw: 300,
  flip: 320,
  discard: 520,
  pick_up: 560,
  pull: 520,
  pair: 600,
  tie: 650,
  trump: 650,
  show: 1300,
};
const USUAL = 380;
const BRISK = 240;
const WHOLE_DEAL = 1300;
/** @type {Record<string, number>} */
const TEMPO = { slow: 1.3, normal: 1, fast: 0.7, instant: 0 };
// With more states than this still to show, watching them would only keep the player waiting.
const HOPELESS = 16;

export class Playback {
  /** @type {Dealt[]} */
  queue = [];
  busy = false;
  /** @type {{state: Dealt, resolve: () => void}[]} */
  watchers = [];
  /** @type {Dealt | undefined} */
  latest;

  /**
   * @param {Board} board
   * @param {(state: Dealt) => void} settled called when the board has caught up
   */
  constructor(board, settled) {
    this.board = board;
    this.settled = settled;
  }

  /** @param {Dealt} state */
  async push(state) {
    this.latest = state;
    this.queue.push(state);
    if (this.busy) return;
    this.busy = true;
    this.board.toggleAttribute("data-busy", true);

    try {
      for (let next = this.queue.shift(); next; next = this.queue.shift()) {
        await this.play(next);
        for (const { state, resolve } of this.watchers) if (state === next) resolve();
      }
    } finally {
      this.busy = false;
      for (const { resolve } of this.watchers.splice(0)) resolve();
      this.board.toggleAttribute("data-busy", false);
    }
    if (this.board.isConnected) this.settled(this.latest);
  }

  /** @returns {Promise<void>} resolves once the latest state so far has been played */
  shown() {
    const state = this.latest;
    return new Promise((resolve) =>
      this.busy && state ? this.watchers.push({ state, resolve }) : resolve(),
    );
  }

  /** How much of the usual time to take: less when behind, none when nobody is looking. */
  tempo(/** @type {Dealt} */ { table, deal }) {
    if (document.hidden || !this.board.isConnected || this.queue.length > HOPELESS) return 0;
    const forward = deal.yours.some((seat) => deal.seats[seat].forward !== "off");
    const behind = this.queue.filter((state) => state.deal.events.length).length;
    return ((TEMPO[table.pace] ?? 1) * (forward ? 0.45 : 1)) / (1 + Math.max(0, behind - 1) / 3);
  }

  /** @param {Dealt} state */
  async play(state) {
    const { board } = this;
    const { view, events, continues, id } = state.deal;
    if (!view) return board.settle(state, null, true);
    const layout = board.layoutOf(state.deal);
    const before = board.state?.deal;
    const same = before?.id === id && before.seat === state.deal.seat && board.scene;
    const scene = same || (events[0]?.kind === "deal" ? beforeDeal(view, events, layout) : null);
    const watched = Boolean(scene && continues && this.tempo(state));
    if (scene && watched && events.length) {
      board.begin(state, scene, Boolean(same) && before?.view?.round === view.round);
      for (const step of events.flatMap((event) => layout.steps?.(event, view.seat) ?? [event])) {
        advance(scene, step, layout);
        await this.show(step, this.tempo(state), view.players);
      }
    }
    if (continues) for (const { text } of watched ? [] : events.slice(-6)) announce(text);
    const fresh = sceneOf(view);
    if (scene && watched) layout.keep?.(fresh, scene);
    // A state that is about to be replaced is not worth drawing.
    if (!watched && this.queue.length) board.forget();
    else board.settle(state, fresh, watched);
  }

  /** @type {(step: Step, tempo: number, players: number) => Promise<void>} */
  async show(step, tempo, players) {
    if (!tempo) return;
    const moves = step.source !== null;
    const usual = step.kind === "deal" ? WHOLE_DEAL / players : (BEATS[step.kind] ?? USUAL);
    const beat = step.brisk ? BRISK : step.silent && !moves ? 0 : usual;
    if (!step.silent && !(step.kind === "deal" && step.cards.includes(null))) announce(step.text);
    if (moves) sound(step.target === "table" ? "lay" : step.source === "table" ? "sweep" : "slide");
    this.board.perform(step, tempo);
    await new Promise((done) => setTimeout(done, (beat + (step.linger ?? 0)) * tempo));
  }
}
