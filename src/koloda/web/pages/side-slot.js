/** Fills the board's side panel, on a screen that is wide enough to have one. */

/** @import { TablePage } from "./table.js" */

// As in styles/wide.css.
const wide = matchMedia(
  "(min-aspect-ratio: 7/5) and (min-width: 72rem) and (min-height: 34.01rem)",
);

export class SideSlot {
  #page;
  /** @type {typeof import("./side-panel.js") | undefined} */
  #panel;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    wide.addEventListener("change", () => page.state && this.draw(), {
      signal: page.lifetime.signal,
    });
  }

  /** It waits for the board, or it would tell of a move, or of the result, before the cards do. */
  async draw() {
    const { state, log, board } = this.#page;
    const [{ deal }, { lines }] = [state, log];
    if (!wide.matches) return board.fillSlot("side");
    if (!this.#panel) return this.#load();
    if (!deal) return;
    const fill = this.#panel.sidePanel;
    // The first time, it must not wait: the table would shift in the middle of the deal.
    if (board.element.querySelector(".side > *")) await board.shown();
    board.fillSlot("side", ...fill({ ...state, deal }, lines, () => this.draw()));
  }

  async #load() {
    try {
      const panel = await import("./side-panel.js");
      await panel.loadSidePanel();
      if (this.#panel) return;
      this.#panel = panel;
    } catch {
      return; // All of it is in the menu too, and the next state tries again.
    }
    this.draw();
  }
}
