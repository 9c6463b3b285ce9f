/** Joins the board's cards to their grips: pointing at a card, choosing a target, dragging. */

/** @import { Sprite } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { CardButton, Listener } from "./card-buttons.js" */
import { classes } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { CardButtons } from "./card-buttons.js";
import { Drag } from "./drag.js";

export class PointerInput {
  /** @type {string | null} */
  hovered = null;
  /** @type {string | null} */
  focused = null;
  /** @type {Drag | null} */
  carry = null;
  /** @type {string | undefined} */
  over;
  queued = false;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** @type {Listener} */
    const listener = {
      point: (key, keyboard) => this.point(key, keyboard),
      drag: (key, dx, dy) => this.drag(key, dx, dy),
      release: (dropped) => this.release(dropped),
    };
    this.hand = new CardButtons(listener);
    this.middle = new CardButtons(listener);
    board.addEventListener("keydown", ({ key }) => key === "Escape" && board.input.cancel());
  }

  /** @param {CardButton[]} cards */
  show(cards) {
    const { input, middle } = this.board;
    const { carry } = this;
    const held = carry && cards.some(({ key }) => key === carry.home.key);
    if (carry && (!held || (carry.dropped && !input.sent.has(carry.home.key)))) this.carry = null;
    const ways = input.ways(this.carry?.home.key ?? input.aiming ?? "");
    const targets = (middle.targets ?? []).flatMap((target) => {
      const play = ways.find(({ to }) => to === target.key);
      const look = classes("target", this.carry && this.over === target.key && "over");
      const key = `on ${target.key}`;
      return play ? [{ ...target, key, look, live: true, act: () => input.play(play) }] : [];
    });
    const tappables = (middle.tappables ?? []).map((handle) => ({
      ...handle,
      live: true,
      act: () => input.move([handle.move]),
    }));
    this.middle.show(t("web.middle"), [...targets, ...tappables]);
    this.hand.show(t("web.hand"), cards);
  }

  /** @type {(sprites: Sprite[]) => Sprite[]} */
  dress(sprites) {
    return sprites.map((sprite) => {
      const { key } = sprite;
      if (key === this.carry?.home.key) return this.carry.sprite;
      const tappable = this.hand.held.has(key) || this.middle.held.has(key);
      if (!tappable || (key !== this.hovered && key !== this.focused)) return sprite;
      const look = classes(sprite.look, key === this.focused && "focused");
      return { ...sprite, look, y: sprite.y - sprite.w * 0.06 };
    });
  }

  /** @type {Listener["point"]} */
  point(key, keyboard) {
    this[keyboard ? "focused" : "hovered"] = key;
    // Later, because focus also moves in the middle of a draw.
    if (this.queued) return;
    this.queued = true;
    requestAnimationFrame(() => {
      this.queued = false;
      this.board.stage.show(this.dress(this.board.sprites));
    });
  }

  /** @type {Listener["drag"]} */
  drag(key, dx, dy) {
    const { board } = this;
    const home = board.sprites.find((sprite) => sprite.key === key);
    if (!home) return;
    const lifted = this.carry?.home.key !== key;
    const carry = this.carry && !lifted ? this.carry : new Drag(home);
    this.carry = carry;
    board.stage.carry(carry.move(dx, dy));
    const over = carry.over(board.middle.targets ?? [])?.key;
    if (!lifted && over === this.over) return;
    this.over = over;
    board.draw();
  }

  /** @type {Listener["release"]} */
  release(dropped) {
    const { board, carry } = this;
    if (!carry) return;
    carry.dropped = true;
    const played = dropped && board.regions && (this.over || carry.overTable(board.regions));
    if (played) board.input.drop(carry.home.key, this.over);
    else board.draw();
  }
}
