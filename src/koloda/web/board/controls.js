/** The player's end of the table: the prompt, room for the hand, and the buttons. */

/** @import { Action } from "./types.js" */
/** @import { Prompt } from "../types.js" */
import { suitMark } from "../art/index.js";
import { inkOf, respell, written } from "../lib/cards.js";
import { classes, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { announce } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { vibrate } from "../lib/vibration.js";

// In quick play a chime at every turn would only nag.
const CHIME_AFTER = 3000;

/** Where focus goes, in order of preference, when the control that had it is gone. */
const NEXT_FOCUS = [
  ".card-buttons .target",
  ".card-buttons [data-live]",
  ".actions .gold:enabled",
  ".actions .red",
  ".prompt",
];

/** The sizes of type that a crowded rail tries. */
const SQUEEZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];

/** A sentence with each card that it names in its suit's colour. */
const coloured = (/** @type {string} */ text) =>
  respell(text, (card) => `\n${card}\n`)
    .split("\n")
    .map((part, at) => (at % 2 ? h("i", { class: inkOf(part) }, written(part)) : part));

export class Controls {
  prompt = h("p", { class: "prompt", tabindex: -1 });
  hand = h("div", { class: "hand" });
  own = h("div", { class: "own-seat" });
  trumps = h("div", { class: "trumps" });
  actions = h("div", { class: "actions" });
  slots = {
    seat: h("div", { class: "seat-slot" }),
    tools: h("div", { class: "tools" }),
    side: h("div", { class: "side paper" }),
  };
  node = h("div", { class: "controls" }, this.own, this.slots.seat, this.trumps, this.actions);

  /** @type {Prompt} */
  prompted = { text: "", yours: false };
  lastAsked = 0;
  labels = "";

  /**
   * @param {Prompt} prompt
   * @returns {boolean} whether it asks something new of the player
   */
  ask(prompt) {
    const { text, note, yours, actions } = prompt;
    const was = this.prompted;
    if (yours && !was.yours && Date.now() - this.lastAsked > CHIME_AFTER) {
      sound("turn");
      vibrate("turn");
    }
    const anew = yours && (text !== was.text || note !== was.note || !was.yours);
    if (anew) announce(note ? `${note} ${text}` : text);
    if (was.yours) this.lastAsked = Date.now();
    this.prompted = prompt;
    const said =
      note !== undefined
        ? h(
            "span",
            { class: "with-note" },
            note && h("small", {}, ...coloured(note)),
            h("b", {}, ...coloured(text)),
          )
        : text && h("span", {}, respell(text));
    const buttons = actions?.map((action) => this.button(action)) ?? [];
    const offer = h("span", { class: "with-buttons" }, h("b", {}, respell(text)), ...buttons);
    fill(this.prompt, buttons.length ? offer : said);
    return anew;
  }

  /** @param {Action[]} actions */
  offer(actions) {
    fill(this.actions, ...actions.map((action) => this.button(action)));
    const labels = actions.map(({ text }) => text).join();
    if (labels !== this.labels) this.makeRoom();
    this.labels = labels;
  }

  /** The rail gives up its other things, and then makes its type smaller, until every label fits. */
  makeRoom() {
    const { node, actions } = this;
    const spills = () => {
      const room = actions.getBoundingClientRect();
      return [...actions.querySelectorAll("button:not(.over-hand)")].some((button) => {
        const label = /** @type {HTMLElement} */ (button.firstChild);
        const { left, right } = button.getBoundingClientRect();
        const out = left < room.left - 1 || right > room.right + 1;
        return (
          out ||
          label.clientWidth > button.clientWidth - 8 ||
          label.clientHeight > button.clientHeight
        );
      });
    };
    node.removeAttribute("data-crowded");
    node.style.removeProperty("--squeeze");
    for (const squeeze of SQUEEZES) {
      if (!spills()) break;
      node.toggleAttribute("data-crowded", true);
      node.style.setProperty("--squeeze", String(squeeze));
    }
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
    const choosing =
      board.querySelector(".card-buttons .target") && held?.matches("[aria-pressed]");
    const idle =
      held === this.prompt ||
      (askedAnew && (choosing || held?.matches(".card-buttons :not([data-live])")));
    if (this.holdsFocus(board) && !idle) return;
    const next = NEXT_FOCUS.map((selector) => board.querySelector(selector)).find(Boolean);
    if (next instanceof HTMLElement && next !== held) next.focus({ preventScroll: true });
  }
}
