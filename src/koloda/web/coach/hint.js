/** Asks for the best move, and shows it in place of the prompt until the position changes. */

/** @import { Board } from "../board/board.js" */
/** @import { Refusal } from "../net/api.js" */
/** @import { TablePage } from "../pages/table.js" */
/** @import { Hint } from "../types.js" */
import { cardIn, written } from "../lib/cards.js";
import { t } from "../lib/i18n.js";
import { notify, sentence } from "../lib/notice.js";
import { api } from "../net/api.js";
import { loadCoach, pointAt } from "./highlight.js";

const AGAIN_AFTER = 2000;
/** @type {Record<number, string>} */
const PROVED = { 0: "lost", 0.5: "drawn", 1: "won" };

/** A lead goes all at once; in the rest of a bout, each card has its own hint. */
const movesOf = (/** @type {Hint} */ { move, then }, /** @type {Board} */ { state }) =>
  state?.deal.view?.phase === "lead" ? [move, ...then] : [move];

/** @type {(hint: Hint, lead: string[]) => string} */
function advice({ chances, exact }, lead) {
  const cards = lead.flatMap((move) => cardIn(move) ?? []).map(written);
  const word = lead[0] === cardIn(lead[0]) ? "lay" : lead[0].split(" ")[0];
  const move = t(`coach.best.${cards.length > 1 ? "together" : word}`, { cards: cards.join(" ") });
  // Only what is proved may be called certain.
  const percent = Math.max(1, Math.min(99, Math.round(chances * 100)));
  const proved = exact && PROVED[chances];
  return `${move} · ${proved ? t(`coach.${proved}`) : t("coach.chances", { percent })}`;
}

class Hinter {
  /** @type {Hint | undefined} */
  hint;
  /** What to say while the answer is awaited. */
  waiting = "";

  /** @param {Board} board */
  constructor(board) {
    const { adorn, reword } = board;
    const current = () => {
      const { hint } = this;
      const deal = board.state?.deal;
      const here = hint?.deal === deal?.id && hint?.at === deal?.view?.move;
      return here && !board.narration && deal?.seat === deal?.view?.turn ? hint : undefined;
    };
    board.adorn = (sprites) => {
      const hint = current();
      return pointAt(board, adorn(sprites, board), hint ? movesOf(hint, board) : []);
    };
    board.reword = (prompt) => {
      const hint = current();
      if (this.waiting && prompt.yours) return { ...prompt, text: this.waiting, note: "" };
      if (!hint || !prompt.yours || board.input.aiming) return reword(prompt);
      const text = advice(hint, movesOf(hint, board));
      return { yours: true, text, note: sentence(hint.reason ?? "") };
    };
  }
}

/** @type {WeakMap<Board, Hinter>} */
const hinters = new WeakMap();

/** @param {TablePage} page */
export async function ask(page) {
  const { board } = page;
  await loadCoach();
  const hinter = hinters.get(board) ?? new Hinter(board);
  hinters.set(board, hinter);
  if (hinter.waiting) return;
  const position = () => `${page.state.deal?.id} ${page.state.deal?.view?.move}`;
  const asked = position();
  hinter.waiting = t("coach.thinking");
  while (page.isConnected && position() === asked) {
    board.draw();
    try {
      hinter.hint = await api(`tables/${page.state.table.id}/hint`, {});
      break;
    } catch (failure) {
      const { code, message } = /** @type {Refusal} */ (failure);
      if (code !== "unavailable") {
        if (position() === asked) notify(message);
        break;
      }
      // The coach is compiling or busy: say so, and go on asking.
      hinter.waiting = message;
      board.draw();
      await new Promise((done) => setTimeout(done, AGAIN_AFTER));
    }
  }
  hinter.waiting = "";
  board.draw();
}
