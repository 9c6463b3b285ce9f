/** The table's own board, showing frames: the next one is played out, and any other is set down. */

/** @import { Moment } from "../board/types.js" */
/** @import { Deal, Dealt, Layout, Sprite } from "../types.js" */
/** @import { Frame, Lineup } from "./types.js" */
import { Board } from "../board/board.js";
import { localState } from "../board/local-state.js";
import { openHands } from "../board/open-hands.js";
import { layoutOf } from "../games/registry.js";
import { cardIn } from "../lib/cards.js";
import { classes, h } from "../lib/dom.js";

/** @typedef {Record<string, string | undefined>} Marks A look for each card that is pointed out. */

export class FrameBoard {
  node = h("div", { class: "frame-board" });
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Marks} */
  #marks = {};
  /** @type {WeakMap<Deal, Frame["hands"]>} */
  #hands = new WeakMap();

  /** @param {(moves: string[]) => Promise<unknown>} tapped rejects to say why not */
  constructor(tapped, layout = /** @type {(deal: Deal) => Layout} */ (layoutOf)) {
    this.tapped = tapped;
    this.board = new Board({
      layout,
      movable: ({ view }) => Boolean(view?.legal_moves.length),
      openHands: openHands((deal) => this.#hands.get(deal) ?? null),
      onMove: (_, moves) => tapped(moves),
    });
    this.board.addOverlay({
      cards: (sprites, now) => sprites.map((one) => this.#marked(one, now)),
    });
    this.node.append(this.board.element);
  }

  /** @type {(lineup: Lineup, frame: Frame, marks?: Marks) => void} */
  show(lineup, frame, marks = {}) {
    const { board } = this;
    const before = this.#frame;
    const remarked = JSON.stringify(marks) !== JSON.stringify(this.#marks);
    this.#marks = marks;
    this.#frame = frame;
    if (frame === before) return remarked ? board.redraw() : undefined;
    const next = before?.view.move === frame.view.move - 1;
    const state = stateOf(lineup, frame, next && !board.busy);
    this.#hands.set(state.deal, frame.hands);
    // Someone who steps on while cards are still flying does not want to watch them.
    board.skip();
    board.show(state);
  }

  /** @type {(sprite: Sprite, now: Moment) => Sprite} */
  #marked(sprite, { near }) {
    const mark = sprite.card && this.#marks[sprite.card];
    const lift = sprite.place === near ? sprite.w * 0.12 : -sprite.w * 0.3;
    return mark ? { ...sprite, y: sprite.y - lift, look: classes(sprite.look, mark) } : sprite;
  }
}

/** @type {(lineup: Lineup, frame: Frame, continues: boolean) => Dealt} */
function stateOf({ game, names, teams }, { view, hands, events, headline }, continues) {
  const cards = view.legal_moves.filter(cardIn);
  return localState({
    id: hands ? "open" : "closed",
    game,
    names,
    teams,
    pace: "fast",
    headline,
    continues,
    events: continues ? events : [],
    view,
    asked: view.legal_moves.length && view.seat !== null ? [view.seat] : [],
    picks: Object.fromEntries(cards.map((card) => [card, { more: [], moves: [card] }])),
  });
}
