/** Asks for the best move, and shows it in place of the prompt until the position changes. */

/** @import { Board } from "../board/board.js" */
/** @import { TablePage } from "../screens/table.js" */
/** @import { Hint } from "../types.js" */
import { written } from "../lib/cards.js";
import { t } from "../lib/i18n.js";
import { notify, sentence } from "../lib/notice.js";
import { api } from "../net/api.js";
import { cardIn, loadCoach, pointAt } from "./point.js";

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
  thinking = false;

  /** @param {Board} board */
  constructor(board) {
    const { adorn, reword } = board;
    const current = () => {
      const { hint } = this;
      const deal = board.state?.deal;
      const here = hint?.deal === deal?.id && hint?.at === deal?.view?.move;
      return here && !board.telling && deal?.seat === deal?.view?.turn ? hint : undefined;
    };
    board.adorn = (sprites) => {
      const hint = current();
      return pointAt(board, adorn(sprites, board), hint ? movesOf(hint, board) : []);
    };
    board.reword = (prompt) => {
      const hint = current();
      if (this.thinking && prompt.yours) return { ...prompt, text: t("coach.thinking") };
      if (!hint || !prompt.yours || board.intent.aiming) return reword(prompt);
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
  if (hinter.thinking) return;
  hinter.thinking = true;
  board.draw();
  try {
    hinter.hint = await api(`tables/${page.state.table.id}/hint`, {});
  } catch (refusal) {
    notify(/** @type {Error} */ (refusal).message);
  }
  hinter.thinking = false;
  board.draw();
}
