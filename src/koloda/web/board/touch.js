/** Joins the board's cards to their grips: pointing at a card, choosing a target, dragging. */

/** @import { Sprite } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Grip, Listener } from "./grips.js" */
import { classes } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Carry } from "./carry.js";
import { Grips } from "./grips.js";

export class Touch {
  /** @type {string | null} */
  hovered = null;
  /** @type {string | null} */
  focused = null;
  /** @type {Carry | null} */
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
    this.hand = new Grips(listener);
    this.middle = new Grips(listener);
    board.addEventListener("keydown", ({ key }) => key === "Escape" && board.intent.cancel());
  }

  /** @param {Grip[]} cards */
  show(cards) {
    const { intent, middle } = this.board;
    const { carry } = this;
    const held = carry && cards.some(({ key }) => key === carry.home.key);
    if (carry && (!held || (carry.dropped && !intent.sent.has(carry.home.key)))) this.carry = null;
    const ways = intent.ways(this.carry?.home.key ?? intent.aiming ?? "");
    const targets = (middle.targets ?? []).flatMap((target) => {
      const play = ways.find(({ to }) => to === target.key);
      const look = classes("target", this.carry && this.over === target.key && "over");
      const key = `on ${target.key}`;
      return play ? [{ ...target, key, look, live: true, act: () => intent.play(play) }] : [];
    });
    const handles = (middle.handles ?? []).map((handle) => ({
      ...handle,
      live: true,
      act: () => intent.move([handle.move]),
    }));
    this.middle.show(t("web.middle"), [...targets, ...handles]);
    this.hand.show(t("web.hand"), cards);
  }

  /** @type {(sprites: Sprite[]) => Sprite[]} */
  dress(sprites) {
    return sprites.map((sprite) => {
      const { key } = sprite;
      if (key === this.carry?.home.key) return this.carry.sprite;
      const gripped = this.hand.held.has(key) || this.middle.held.has(key);
      if (!gripped || (key !== this.hovered && key !== this.focused)) return sprite;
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
    const carry = this.carry && !lifted ? this.carry : new Carry(home);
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
    const played = dropped && board.room && (this.over || carry.overTable(board.room));
    if (played) board.intent.drop(carry.home.key, this.over);
    else board.draw();
  }
}
