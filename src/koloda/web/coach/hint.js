/** Asks for the best move, and shows it in place of the prompt until the position changes. */

/** @import { Moment, Overlay } from "../board/types.js" */
/** @import { Refusal } from "../net/api.js" */
/** @import { TablePage } from "../pages/table.js" */
/** @import { Hint } from "../types.js" */
import { layoutOf } from "../games/registry.js";
import { cardIn, moveName, written } from "../lib/cards.js";
import { hasPhrase, t } from "../lib/i18n.js";
import { notify, sentence } from "../lib/notice.js";
import { api } from "../net/api.js";
import { estimate } from "./chances.js";
import { highlight, loadCoach } from "./highlight.js";

const AGAIN_AFTER = 2000;
/** @type {Record<number, string>} */
const PROVED = { 0: "lost", 0.5: "drawn", 1: "won" };

/** @type {(hint: Hint, moves: string[]) => string} */
export function advice({ chances, exact }, moves) {
  const cards = moves.flatMap((move) => cardIn(move) ?? []).map(written);
  const word = moves[0] === cardIn(moves[0]) ? "lay" : moves[0].split(" ")[0];
  const key = `coach.best.${cards.length > 1 ? "together" : word}`;
  const move = hasPhrase(key) ? t(key, { cards: cards.join(" ") }) : moveName(moves[0]);
  const proved = exact && PROVED[chances];
  const percent = estimate(chances);
  return `${move} · ${proved ? t(`coach.${proved}`) : t("coach.chances", { percent })}`;
}

/** @type {(hint: Hint) => Overlay} */
function showing(hint) {
  /** @param {Moment} now */
  const movesAt = ({ deal, catchingUp }) => {
    const { view } = deal;
    const here = hint.deal === deal.id && hint.at === view?.move && deal.seat === view.turn;
    if (!here || catchingUp) return [];
    return layoutOf(deal).playsTogether?.(view) ? [hint.move, ...hint.then] : [hint.move];
  };
  return {
    ...highlight(movesAt),
    prompt(prompt, now) {
      const moves = movesAt(now);
      if (!moves.length || !prompt.yours || now.aiming) return prompt;
      return { yours: true, text: advice(hint, moves), note: sentence(hint.reason ?? "") };
    },
  };
}

/** @type {WeakMap<TablePage, Overlay>} */
const lastHints = new WeakMap();
/** @type {WeakSet<TablePage>} */
const asking = new WeakSet();

/** @param {TablePage} page */
export async function ask(page) {
  const { board } = page;
  await loadCoach();
  if (asking.has(page)) return;
  const position = () => `${page.state.deal?.id} ${page.state.deal?.view?.move}`;
  const asked = position();
  let text = t("coach.thinking");
  /** @type {Overlay} */
  const waiting = { prompt: (prompt) => (prompt.yours ? { ...prompt, text, note: "" } : prompt) };
  asking.add(page);
  board.addOverlay(waiting);
  while (page.isConnected && position() === asked) {
    try {
      const hint = showing(await api(`tables/${page.state.table.id}/hint`, {}));
      board.addOverlay(hint);
      board.removeOverlay(lastHints.get(page) ?? {});
      lastHints.set(page, hint);
      break;
    } catch (failure) {
      const { code, message } = /** @type {Refusal} */ (failure);
      if (code !== "unavailable") {
        if (position() === asked) notify(message);
        break;
      }
      // The coach is compiling or busy: say so, and go on asking.
      text = message;
      board.redraw();
      await new Promise((done) => setTimeout(done, AGAIN_AFTER));
    }
  }
  board.removeOverlay(waiting);
  asking.delete(page);
}
