/** Plays the server's states one after another, at a pace that can be followed. */

/** @import { Dealt, Step } from "../types.js" */
/** @import { Renderer } from "./renderer.js" */
import { announce } from "../lib/notice.js";
import { largePrint } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { advance, beforeDeal, sceneOf, stepsOf } from "./scene.js";

// Milliseconds until the next step.
const USUAL = 380;
const BRISK = 240;
const WHOLE_DEAL = 1300;
/** @type {Record<string, number>} */
const TEMPO = { slow: 1.3, normal: 1, fast: 0.7, instant: 0 };
// Slower still, unless the player's own time is running.
const LARGE_PRINT = 1.35;
// With more states than this still to show, watching them would only keep the player waiting.
const HOPELESS = 16;

/** Whether everyone still playing has asked to skip to the end, so that nothing more is to be watched. */
function ending(/** @type {Dealt} */ { deal: { seats, view } }) {
  const out = view?.out.flat() ?? [];
  const playing = seats.filter(
    (seat, at) => seat.kind === "person" && !seat.stand_in && !out.includes(at),
  );
  /** @param {Dealt["deal"]["seats"][0]} seat */
  const asked = ({ forward }) => forward === "end";
  return seats.some((seat) => seat.you && asked(seat)) && playing.every(asked);
}

export class Playback {
  /** @type {Dealt[]} */
  queue = [];
  busy = false;
  /** @type {{state: Dealt, resolve: () => void}[]} */
  watchers = [];
  /** @type {Dealt | undefined} */
  latest;

  /** @type {Dealt | undefined} */
  playing;
  /** @type {WeakSet<Dealt>} */
  skipped = new WeakSet();
  /** Cuts short the pause after the step on show. */
  wake = () => {};

  /** @param {Renderer} renderer */
  constructor(renderer) {
    this.renderer = renderer;
  }

  /** @param {Dealt} state */
  async push(state) {
    const before = this.latest;
    this.latest = state;
    this.queue.push(state);
    if (ending(state) || (before?.deal.id === state.deal.id && ending(before))) this.skip();
    if (this.busy) return;
    this.busy = true;
    this.renderer.node.toggleAttribute("data-busy", true);

    try {
      for (let next = this.queue.shift(); next; next = this.queue.shift()) {
        this.playing = next;
        await this.play(next);
        for (const { state, resolve } of this.watchers) if (state === next) resolve();
      }
    } finally {
      this.busy = false;
      for (const { resolve } of this.watchers.splice(0)) resolve();
      this.renderer.node.toggleAttribute("data-busy", false);
    }
    if (this.renderer.node.isConnected) this.renderer.config.onSettled?.(this.latest);
  }

  skip() {
    for (const state of [this.playing, ...this.queue]) if (state) this.skipped.add(state);
    this.wake();
  }

  /** @returns {Promise<void>} resolves once the latest state so far has been played */
  shown() {
    const state = this.latest;
    return new Promise((resolve) =>
      this.busy && state ? this.watchers.push({ state, resolve }) : resolve(),
    );
  }

  /** How much of the usual time to take: less when behind, none when nobody is looking. */
  tempo(/** @type {Dealt} */ state) {
    const { table, deal } = state;
    const unseen = document.hidden || !this.renderer.node.isConnected;
    if (unseen || this.skipped.has(state) || this.queue.length > HOPELESS) return 0;
    const forward = deal.yours.some((seat) => deal.seats[seat].forward !== "off");
    const behind = this.queue.filter((later) => later.deal.events.length).length;
    const unhurried = largePrint() && !table.clock ? LARGE_PRINT : 1;
    return (
      ((TEMPO[table.pace] ?? 1) * (forward ? 0.45 : unhurried)) / (1 + Math.max(0, behind - 1) / 3)
    );
  }

  /** @param {Dealt} state */
  async play(state) {
    const { renderer } = this;
    const { view, events, continues, id } = state.deal;
    if (!view) return renderer.settle(state, null, true);
    const layout = renderer.layoutOf(state.deal);
    const before = renderer.state?.deal;
    const same = before?.id === id && before.seat === state.deal.seat && renderer.scene;
    const dealing = events.find(({ source }) => source !== null)?.kind === "deal";
    const scene = same || (dealing ? beforeDeal(view, events, layout) : null);
    const watched = Boolean(scene && continues && this.tempo(state));
    if (scene && watched && events.length) {
      renderer.begin(state, scene, Boolean(same) && before?.view?.round === view.round);
      for (const step of events.flatMap((event) => stepsOf(event, view.seat, layout))) {
        advance(scene, step, layout);
        await this.show(step, this.tempo(state), view.players);
      }
    }
    if (continues) for (const { text } of watched ? [] : events.slice(-6)) announce(text);
    const fresh = sceneOf(view, renderer.config.openHands?.of(state.deal));
    if (scene && watched) layout.carryOver?.(fresh, scene);
    // A state that is about to be replaced is not worth drawing.
    if (!watched && this.queue.length) renderer.forget();
    else renderer.settle(state, fresh, watched);
  }

  /** @type {(step: Step, tempo: number, players: number) => Promise<void>} */
  async show(step, tempo, players) {
    if (!tempo) return;
    const moves = step.source !== null;
    const usual = step.kind === "deal" ? WHOLE_DEAL / players : (step.pause ?? USUAL);
    const pause = step.brisk ? BRISK : step.silent && !moves ? 0 : usual;
    if (!step.silent && !(step.kind === "deal" && step.cards.includes(null))) announce(step.text);
    if (moves) sound(step.target === "table" ? "lay" : step.source === "table" ? "sweep" : "slide");
    this.renderer.perform(step, tempo);
    await new Promise((done) => {
      this.wake = () => done(undefined);
      setTimeout(done, (pause + (step.linger ?? 0)) * tempo);
    });
  }
}
