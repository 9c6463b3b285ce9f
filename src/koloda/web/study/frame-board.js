/** The table's own board, showing frames: the next one is played out, and any other is set down. */

/** @import { Lineup, Frame } from "./types.js" */
/** @import { Dealt } from "../types.js" */
import { Board } from "../board/board.js";
import { localState } from "../board/local-state.js";
import { openLayout, openRegionsFor } from "../board/open-hands.js";
import { regionsFor } from "../board/regions.js";
import { LAYOUTS } from "../games/registry.js";
import { isCard } from "../lib/cards.js";
import { classes, h } from "../lib/dom.js";

export class FrameBoard {
  node = h("div", { class: "frame-board" });
  /** @type {Frame | undefined} */
  frame;
  /** @type {Record<string, string | undefined>} A look for each card that is pointed out. */
  marks = {};
  /** @type {Dealt[]} Those not yet played to their end. */
  playing = [];

  /** @param {(moves: string[]) => Promise<unknown>} tapped rejects to say why not */
  constructor(tapped) {
    const link = { send: (/** @type {any} */ message) => tapped(message.moves) };
    const settled = () => this.playing.splice(0);
    const board = new Board(link, h("div", { hidden: true }), () => [], settled);
    const open = () => Boolean(board.state?.deal.view?.table.hands);
    board.layoutOf = ({ game, view }) => {
      const layout = view?.legal_moves.length
        ? LAYOUTS[game]
        : { ...LAYOUTS[game], aims: undefined };
      return view?.table.hands ? openLayout(layout) : layout;
    };
    board.regionsFor = (...measures) => (open() ? openRegionsFor : regionsFor)(...measures);
    board.adorn = (sprites) =>
      sprites.map((sprite) => {
        const mark = this.marks[sprite.card ?? "back"];
        const lift = sprite.place === board.regions?.near ? sprite.w * 0.12 : 0;
        return mark ? { ...sprite, y: sprite.y - lift, look: classes(sprite.look, mark) } : sprite;
      });
    this.board = board;
    this.node.append(board);
  }

  /** @type {(cast: Lineup, frame: Frame, marks?: Record<string, string | undefined>) => void} */
  show(cast, frame, marks = {}) {
    const { board, frame: before } = this;
    const remarked = JSON.stringify(marks) !== JSON.stringify(this.marks);
    this.marks = marks;
    this.frame = frame;
    if (frame === before) return remarked ? board.draw() : undefined;
    // Someone who steps on while cards are still flying does not want to watch them.
    for (const { table } of this.playing) table.pace = "instant";
    const next = before?.view.move === frame.view.move - 1;
    const state = stateOf(cast, frame, next && !this.playing.length);
    this.playing.push(state);
    board.director.push(state);
  }

  focus() {
    const card = this.board.querySelector(".card-buttons [data-live]");
    (card instanceof HTMLElement ? card : this.board.dock.prompt).focus({ preventScroll: true });
  }
}

/** @type {(cast: Lineup, frame: Frame, continues: boolean) => Dealt} */
function stateOf({ game, names, teams }, { view, hands, events, headline }, continues) {
  const cards = view.legal_moves.filter(isCard);
  const state = localState({
    id: hands ? "open" : "closed",
    game,
    names,
    headline,
    continues,
    events: continues ? events : [],
    view: { ...view, table: { ...view.table, hands } },
    asked: view.legal_moves.length && view.seat !== null ? [view.seat] : [],
    picks: Object.fromEntries(cards.map((card) => [card, { more: [], moves: [card] }])),
  });
  state.table.pace = "fast";
  // A record does not say who was a bot, nor which of its players is looking at it.
  state.deal.seats.forEach((seat, at) => {
    if (teams) Object.assign(seat, { kind: "person", you: false, team: teams[at] });
  });
  return state;
}
