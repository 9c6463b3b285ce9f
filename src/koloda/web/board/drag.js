/** A card held by a finger or the mouse, and the target that it is over. */

/** @import { Regions, Sprite, Target } from "../types.js" */
import { centre, LAYER } from "./geometry.js";

export class Drag {
  /** Whether it has been let go over the table, where it stays until the server answers. */
  dropped = false;

  /** @param {Sprite} home as it lay in the hand */
  constructor(home) {
    this.home = home;
    this.sprite = home;
  }

  /** @type {(dx: number, dy: number) => Sprite} */
  move(dx, dy) {
    const { x, y } = this.home;
    this.sprite = {
      ...this.home,
      x: x + dx,
      y: y + dy,
      angle: 0,
      z: LAYER.shown * 2,
      look: "dragged",
    };
    return this.sprite;
  }

  /** @param {Regions} regions */
  overTable = (regions) => this.sprite.y < regions.hand.y;

  /** @type {(targets: Target[]) => Target | undefined} */
  over(targets) {
    const { x, y, w } = this.sprite;
    /** @param {Target} target */
    const distance = ({ box }) => Math.hypot(centre(box, 0).x - x, centre(box, 0).y - y);
    return targets
      .filter((target) => distance(target) < (target.box.w + w) * 0.55)
      .sort((a, b) => distance(a) - distance(b))[0];
  }
}
