/** A game's frames as one seat sees them, fetched a reel at a time. */

/** @import { Reel, Source } from "./types.js" */
import { fetchReel } from "./server.js";

const KEPT = 8;
// A slider dragged along a long game crosses many reels that nobody wants to see.
const SETTLE = 150;

export class Film {
  /** @type {Reel[]} */
  reels = [];
  fetching = new AbortController();

  /**
   * @param {Source} source
   * @param {{seat: number, open: number}} camera
   */
  constructor(source, camera) {
    this.source = source;
    this.camera = camera;
  }

  /** @param {number} at */
  held = (at) => this.reels.find(({ first, frames }) => at >= first && at < first + frames.length);

  /** @returns {Promise<Reel | null>} null if another has been asked for since */
  async reel(/** @type {number} */ at) {
    this.stop();
    const held = this.held(at);
    if (held) return held;
    this.fetching = new AbortController();
    const { signal } = this.fetching;
    try {
      if (this.reels.length) await new Promise((done) => setTimeout(done, SETTLE));
      const reel = await fetchReel(this.source, { ...this.camera, move: at }, signal);
      this.reels = [reel, ...this.reels].slice(0, KEPT);
      return signal.aborted ? null : reel;
    } catch (refusal) {
      if (signal.aborted) return null;
      throw refusal;
    }
  }

  stop() {
    this.fetching.abort();
  }
}
