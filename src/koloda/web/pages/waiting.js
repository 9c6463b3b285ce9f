/** Whom the table is waiting for, and what the others can do about it. */

/** @import { Action, Overlay } from "../board/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { State } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { withNames } from "../lib/names.js";
import { withdrawNews } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { vibrate } from "../lib/vibration.js";

/** The topic of the news that this player is awaited. */
export const AWAITED = "awaited";
// Longer than the table's pause before it passes for someone, and than most reloads.
const ABSENT_AFTER = 2500;
// The server takes one in five seconds.
const NUDGES_APART = 5500;

/** The person whose move it is, if their page is closed and no bot is playing for them. */
function absentMover(/** @type {State} */ { deal }) {
  const seat = deal?.outcome ? null : (deal?.view?.turn ?? null);
  const mover = deal?.seats[seat ?? -1];
  return mover && !mover.present && !mover.stand_in ? seat : null;
}

/** @implements {Overlay} */
export class Waiting {
  /** Whether this player has been nudged, and is still awaited. */
  nudged = false;
  #page;
  #awaited = false;
  #resting = false;
  /** @type {number | null} */
  #absent = null;
  #position = "";
  #timer = 0;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  /** @param {State} state */
  follow(state) {
    const held = state.table.held_up;
    if (held?.you && !this.#awaited) {
      this.#page.tell(held.text, AWAITED);
      sound("turn");
    }
    if (this.#awaited && !held?.you) withdrawNews(AWAITED);
    this.#awaited = Boolean(held?.you);
    this.nudged &&= this.#awaited;

    const seat = absentMover(state);
    const position = seat === null ? "" : `${state.deal?.id} ${state.deal?.view?.move}`;
    if (position === this.#position) return;
    this.#position = position;
    this.#absent = null;
    clearTimeout(this.#timer);
    if (seat === null) return;
    this.#timer = setTimeout(() => {
      this.#absent = seat;
      this.#page.redraw();
    }, ABSENT_AFTER);
  }

  /** Somebody has nudged this player. */
  alert() {
    this.nudged = true;
    sound("nudge");
    vibrate("nudge");
    this.#page.redraw();
  }

  #nudge() {
    if (this.#resting) return;
    this.#page.link.tell({ type: "nudge" });
    const rest = (/** @type {boolean} */ resting) => {
      this.#resting = resting;
      this.#page.redraw();
    };
    rest(true);
    setTimeout(rest, NUDGES_APART, false);
  }

  /** @returns {{text: string, actions: Action[]} | null} null while nobody is kept waiting */
  #holdUp() {
    const page = this.#page;
    const { table, deal, you } = page.state;
    const held = table.held_up;
    const between = !deal || deal.outcome !== null;
    const seat = held?.seat ?? this.#absent;
    const host = table.seats.find((seat) => seat.host);
    const awaited = between ? host : deal.seats[seat ?? -1];
    const claims = you.can.includes("claim_host") && (between || Boolean(awaited?.host));
    if (held?.you) return { text: held.text, actions: [] };
    if (!held && seat === null && !claims) return null;

    const away = awaited && !awaited.present;
    /** @type {(Action | false | undefined)[]} */
    const actions = [
      you.can.includes("nudge") &&
        !away && {
          key: "nudge",
          text: t("web.nudge"),
          disabled: this.#resting,
          act: () => this.#nudge(),
        },
      deal?.seats[seat ?? -1]?.can.includes("stand_in") && {
        key: "stand-in",
        text: t("web.stand_in.for"),
        look: "gold",
        act: () => page.inDeal({ type: "stand_in", on: true, seat }),
      },
      claims && {
        key: "claim",
        text: t("web.claim_host"),
        look: between ? "gold" : "",
        act: () => page.send({ type: "claim_host" }),
      },
    ];
    const text = away
      ? t("web.away", { name: awaited.name })
      : (held?.text ?? forTheDeal(page.state));
    return { text, actions: actions.flatMap((action) => action || []) };
  }

  /** @type {NonNullable<Overlay["prompt"]>} */
  prompt(prompt, { deal, catchingUp, picked, aiming }) {
    if (catchingUp || picked.length || aiming) return prompt;
    const held = this.#holdUp();
    if (held?.actions.length) return { ...held, yours: false };
    // Short, since it must share the line with what is asked.
    if (held && prompt.yours) return { ...prompt, text: `${t("web.waited_for")} · ${prompt.text}` };
    if (held) return { text: held.text, yours: this.#awaited };
    const lent = deal.seats[deal.seat ?? -1]?.stand_in;
    return lent ? { ...prompt, text: t("web.stand_in.on") } : prompt;
  }

  /**
   * The same between deals, for the lobby and for a sheet that hides the board.
   * @param {boolean} always say who is to deal even before the wait is long
   * @returns {Child}
   */
  line(always) {
    const { state } = this.#page;
    const held = this.#holdUp();
    if (!held && !always) return null;
    const buttons = (held?.actions ?? []).map(({ key, text, look, disabled, act }) =>
      h(
        "button",
        { type: "button", class: `button ${look ?? ""}`, "data-key": key, disabled, onclick: act },
        h("span", {}, text),
      ),
    );
    return h(
      "div",
      { class: held ? "waiting-line held-up" : "waiting-line" },
      h("p", {}, ...withNames(held?.text ?? forTheDeal(state), state.table.seats)),
      ...buttons,
    );
  }
}

/** @param {State} state */
function forTheDeal({ table }) {
  const name = table.seats.find((seat) => seat.host)?.name;
  return name ? t("web.deal.waiting_for", { name }) : t("web.deal.waiting");
}
