/** The player's end of the table: the prompt, room for the hand, and the buttons. */

/** @import { Action } from "./actions.js" */
import { suitMark } from "../art/index.js";
import { respell } from "../lib/cards.js";
import { classes, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notice.js";
import { sound } from "../lib/sound.js";

// In quick play a chime at every turn would only nag.
const CHIME_AFTER = 3000;

/** Where focus goes, in order of preference, when the control that had it is gone. */
const HEIRS = [
  ".grips .target",
  ".grips [data-live]",
  ".actions .gold:enabled",
  ".actions .red",
  ".prompt",
];

export class Dock {
  prompt = h("p", { class: "prompt", tabindex: -1 });
  hand = h("div", { class: "hand" });
  own = h("div", { class: "own" });
  trumps = h("div", { class: "trumps" });
  actions = h("div", { class: "actions" });
  talk = h("div", { class: "talk-slot" });
  node = h("div", { class: "dock" }, this.own, this.talk, this.trumps, this.actions);

  prompted = { text: "", yours: false };
  lastAsked = 0;

  /**
   * @param {{text: string, yours: boolean}} prompt
   * @returns {boolean} whether it asks something new of the player
   */
  ask(prompt) {
    const { text, yours } = prompt;
    const was = this.prompted;
    if (yours && !was.yours && Date.now() - this.lastAsked > CHIME_AFTER) sound("turn");
    const anew = yours && (text !== was.text || !was.yours);
    if (anew) announce(text);
    if (was.yours) this.lastAsked = Date.now();
    this.prompted = prompt;
    fill(this.prompt, text && h("span", {}, respell(text)));
    return anew;
  }

  /** @param {Action[]} actions */
  offer(actions) {
    fill(this.actions, ...actions.map((action) => this.button(action)));
  }

  /** @param {Action} action */
  button({ key, act, text, look, disabled, icon: sign }) {
    return h(
      "button",
      {
        type: "button",
        class: classes(sign ? "round" : "button", look),
        "data-key": key,
        "aria-label": sign && text,
        title: sign && text,
        disabled,
        onclick: act,
      },
      sign ? icon(sign) : h("span", {}, text),
    );
  }

  /** @param {string | null | undefined} suit */
  trump(suit) {
    const label = suit && t("web.trumps", { suit: t(`web.suit.${suit}`) });
    const chip = { class: "chip", role: "img", "aria-label": label, title: label };
    fill(this.trumps, suit && h("span", chip, suitMark(suit)));
  }

  /** @param {HTMLElement} board */
  holdsFocus = (board) => board.contains(document.activeElement);

  /**
   * Focus rests on the prompt between turns, and never drops to the top of the page. It leaves a
   * card only when something new is asked that the card cannot answer.
   * @type {(board: HTMLElement, askedAnew: boolean) => void}
   */
  refocus(board, askedAnew) {
    const held = document.activeElement;
    const choosing = board.querySelector(".grips .target") && held?.matches("[aria-pressed]");
    const idle =
      held === this.prompt ||
      (askedAnew && (choosing || held?.matches(".grips :not([data-live])")));
    if (this.holdsFocus(board) && !idle) return;
    const heir = HEIRS.map((selector) => board.querySelector(selector)).find(Boolean);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
}
