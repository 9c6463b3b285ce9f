/** A game's frames as one seat sees them, fetched a batch at a time. */

/** @import { FrameBatch, Source } from "./types.js" */
import { fetchFrames } from "./api.js";

const KEPT = 8;
// A slider dragged along a long game crosses many batches that nobody wants to see.
const SETTLE = 150;

export class FrameCache {
  /** @type {FrameBatch[]} */
  batches = [];
  fetching = new AbortController();

  /**
   * @param {Source} source
   * @param {{seat: number, open: number}} viewpoint
   */
  constructor(source, viewpoint) {
    this.source = source;
    this.viewpoint = viewpoint;
  }

  /** @param {number} at */
  held = (at) =>
    this.batches.find(({ first, frames }) => at >= first && at < first + frames.length);

  /** @returns {Promise<FrameBatch | null>} null if another has been asked for since */
  async batch(/** @type {number} */ at) {
    this.stop();
    const held = this.held(at);
    if (held) return held;
    this.fetching = new AbortController();
    const { signal } = this.fetching;
    try {
      if (this.batches.length) await new Promise((done) => setTimeout(done, SETTLE));
      const batch = await fetchFrames(this.source, { ...this.viewpoint, move: at }, signal);
      this.batches = [batch, ...this.batches].slice(0, KEPT);
      return signal.aborted ? null : batch;
    } catch (refusal) {
      if (signal.aborted) return null;
      throw refusal;
    }
  }

  stop() {
    this.fetching.abort();
  }
}
