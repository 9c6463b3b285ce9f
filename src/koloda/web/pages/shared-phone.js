/** Several players at one phone: a hand is seen only after its owner has asked to see it. */

/** @import { Action } from "../board/types.js" */
/** @import { Link } from "../net/link.js" */
/** @import { Deal, State } from "../types.js" */
import { handOver } from "../board/actions.js";
import { layoutOf } from "../games/registry.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

// Milliseconds after a hand is put away in which nobody can have been passed the phone.
const PASSING = 700;
const DEALS_KEPT = 20;

/** @returns {unknown[]} the deals in which this browser may hold a hand that is not the viewer's */
function sharedDeals() {
  const kept = recall("shared", /** @type {unknown} */ (null));
  return Array.isArray(kept) ? kept : [];
}

export class SharedPhone {
  /** The table and the deal's number, which outlast a take-back. */
  #deal = "";
  /** @type {number | null} The seat whose owner has asked to look. */
  #open = null;
  /** @type {State["notices"]} Those of states that were held back. */
  #unsaid = [];
  /** @type {"no" | "due" | "under way"} */
  #passing = "no";
  #fingerOnButtons = false;
  #overHand = false;

  /**
   * @param {Link} link
   * @param {import("../board/board.js").Board} board
   */
  constructor(link, board) {
    this.link = link;
    this.board = board;
    board.element.addEventListener("pointerdown", ({ target }) => {
      this.#fingerOnButtons = target instanceof Element && target.closest(".actions") !== null;
    });
  }

  /**
   * The server shows a browser's only hand unasked, even if the others have just stood up.
   * @param {State} state
   * @returns {State | undefined} nothing if it must not be shown; another then follows
   */
  screen(state) {
    const { table, deal } = state;
    const notices = [...this.#unsaid.splice(0), ...state.notices];
    if (deal && !deal.outcome && layoutOf(deal).order) {
      const name = `${table.id} ${deal.number}`;
      if (name !== this.#deal) [this.#deal, this.#open, this.#overHand] = [name, null, false];
      const unasked = deal.seat !== null && deal.seat !== this.#open;
      if (deal.yours.length > 1) this.#note(true);
      else if (unasked && sharedDeals().includes(name)) {
        this.#unsaid = notices;
        return void this.#look(null);
      }
    }
    return notices.length > state.notices.length ? { ...state, notices } : state;
  }

  /** Once the board has caught up, a hand is put away before the next is shown. */
  settled(/** @type {Deal} */ deal) {
    const next = handOver(deal);
    if (deal.outcome) {
      // "You win" would not say who.
      if (deal.yours.length > 1 && deal.seat !== null) this.#look(null);
    } else if (next !== undefined && !layoutOf(deal).order) this.#look(next);
    else if (next !== undefined && deal.seat !== null) {
      this.#passing = "due";
      this.#look(null);
    }
  }

  /**
   * "Show cards". It keeps away from the finger that has just moved, and is dead for a moment.
   * @param {Deal} deal
   * @param {boolean} catchingUp
   * @returns {Action[] | undefined} nothing unless a hand is waiting for its owner
   */
  buttons(deal, catchingUp) {
    const next = handOver(deal) ?? (deal.yours.length === 1 ? deal.yours[0] : undefined);
    if (deal.seat !== null || next === undefined || !layoutOf(deal).order) return undefined;
    if (catchingUp) return [];
    if (this.#passing === "due") {
      this.#passing = "under way";
      this.#overHand = this.#fingerOnButtons;
      setTimeout(() => {
        this.#passing = "no";
        this.board.redraw();
      }, PASSING);
    }
    const act = () => {
      if (deal.yours.length === 1) this.#note(false);
      this.#look(next);
    };
    const text = t("web.look", { name: deal.seats[next].name });
    const look = this.#overHand ? "gold over-hand" : "gold";
    return [{ key: `look-${next}`, text, look, disabled: this.#passing !== "no", act }];
  }

  /** @param {number | null} seat */
  #look(seat) {
    this.#open = seat;
    this.link.tell({ type: "look", seat });
  }

  /** Kept in storage, since a reload must not uncover a hand either. */
  #note(/** @type {boolean} */ shared) {
    const kept = sharedDeals();
    if (kept.includes(this.#deal) === shared) return;
    const others = kept.filter((deal) => deal !== this.#deal);
    remember("shared", shared ? [this.#deal, ...others].slice(0, DEALS_KEPT) : others);
  }
}
