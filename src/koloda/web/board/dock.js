/** The player's end of the table: the prompt, room for the hand, and the buttons. */

/** @import { Action } from "./actions.js" */
import { suitMark } from "../art/index.js";
import { classes, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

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

  /** Focus rests on the prompt between turns, and never drops to the top of the page. */
  refocus(/** @type {HTMLElement} */ board) {
    if (this.holdsFocus(board) && document.activeElement !== this.prompt) return;
    const heir = HEIRS.map((selector) => board.querySelector(selector)).find(Boolean);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
}
