/** Draws cards where it is told to, and animates the difference from the last time. */

/** @import { Flight, Spot, Sprite } from "../types.js" */
import { cardBack, cardFace } from "../art/index.js";
import { classes, h, range } from "../lib/dom.js";
import { largePrint, reducedMotion } from "../lib/settings.js";
import { LAYER, TALL } from "./geometry.js";

const EASING = "cubic-bezier(.25,.7,.3,1)";
const SETTLE = 260;
const MOST_GHOSTS = 5;

/** @type {(spot: Spot) => string} */
const transformOf = ({ x, y, angle = 0 }) => `translate(${x}px,${y}px) rotate(${angle}deg)`;

/** @type {(card: string | null, face: SpriteLayer["face"]) => HTMLElement} */
const side = (card, face) => h("div", { class: "card-side" }, card ? face(card) : cardBack());

/** One card on the screen. */
class CardElement {
  /** @type {Animation | undefined} */
  motion;

  /**
   * @param {SpriteLayer} layer
   * @param {Sprite} sprite
   */
  constructor(layer, sprite) {
    this.face = layer.face;
    this.sprite = sprite;
    this.side = side(sprite.card, this.face);
    this.node = layer.node.appendChild(h("div", {}, this.side));
    this.draw();
  }

  draw() {
    const { sprite, node } = this;
    node.className = classes("card", sprite.look);
    node.dataset.card = sprite.card ?? "";
    node.dataset.place = String(sprite.place);
    node.style.setProperty("--w", `${sprite.w}px`);
    node.style.setProperty("--h", `${sprite.w * TALL}px`);
    node.style.transform = transformOf(sprite);
    node.style.zIndex = String(sprite.z);
  }

  /** @type {(sprite: Sprite, duration: number, delay?: number) => void} */
  go(sprite, duration, delay = 0) {
    const was = this.sprite;
    if (JSON.stringify(was) === JSON.stringify(sprite)) return;
    const moved = transformOf(was) !== transformOf(sprite) || was.w !== sprite.w;
    const underWay = moved && this.motion?.playState === "running";
    const start = underWay ? getComputedStyle(this.node).transform : transformOf(was);
    const animated = duration > 0 && !reducedMotion.matches;
    this.sprite = sprite;
    this.draw();
    if (was.card !== sprite.card) this.turnOver(animated ? duration : 0, delay);
    if (!moved) return;
    this.motion?.cancel();
    if (animated) {
      this.motion = this.node.animate(
        { transform: [`${start} scale(${was.w / sprite.w})`, `${transformOf(sprite)} scale(1)`] },
        { duration, delay, easing: EASING, fill: "backwards" },
      );
    } else if (duration && was.place !== sprite.place) {
      this.motion = this.node.animate({ opacity: [0, 1] }, duration);
    }
  }

  /** @type {(duration: number, delay: number) => void} */
  turnOver(duration, delay) {
    const old = this.side;
    this.side = side(this.sprite.card, this.face);
    this.node.replaceChildren(this.side);
    if (!duration) return;
    this.node.append(old);
    const half = duration * 0.25;
    const edge = "scaleX(0)";
    old.animate({ transform: edge }, { duration: half, delay, fill: "forwards" }).onfinish = () =>
      old.remove();
    this.side.animate(
      { transform: [edge, "none"] },
      { duration: half, delay: delay + half, fill: "backwards" },
    );
  }

  /** Flies off to a heap that has no room to show it. */
  leave(/** @type {Sprite} */ sprite, /** @type {number} */ duration, delay = 0) {
    if (reducedMotion.matches || !duration) return this.node.remove();
    this.go({ ...sprite, look: "leaving" }, duration, delay);
    const fade = [{ opacity: 1 }, { opacity: 1, offset: 0.85 }, { opacity: 0 }];
    this.node.animate(fade, { duration, delay }).onfinish = () => this.node.remove();
  }
}

export class SpriteLayer {
  // Being inert already, the cards are not restyled when a sheet makes the page so.
  node = h("div", { class: "sprites", inert: true, "aria-hidden": "true" });
  /** @type {Map<string, CardElement>} */
  elements = new Map();
  /** @type {(card: string) => Element} */
  face = cardFace;

  large = largePrint();

  /** Changes the deck, if this is another. */
  useDeck(/** @type {SpriteLayer["face"]} */ face = cardFace) {
    if (face === this.face && this.large === largePrint()) return;
    this.face = face;
    this.large = largePrint();
    this.elements.clear();
    this.node.replaceChildren();
  }

  /**
   * @param {Sprite[]} sprites every card to be seen
   * @param {Flight | "at once"} [flight] the cards that change place
   */
  show(sprites, flight) {
    const old = this.elements;
    const duration = flight === "at once" ? 0 : (flight?.duration ?? SETTLE);
    const route = flight === "at once" ? undefined : flight;
    /** @type {Map<Sprite, CardElement>} */
    const paired = new Map();
    for (const sprite of sprites) {
      const element = old.get(sprite.key);
      if (element) paired.set(sprite, element);
      old.delete(sprite.key);
    }
    const flown = route ? this.fly(sprites, paired, old, route) : new Set();
    for (const element of old.values()) {
      const { home } = element.sprite;
      element.leave({ ...element.sprite, angle: 0, ...home, card: null }, home ? duration : 0);
    }
    this.elements = new Map();
    for (const sprite of sprites) {
      const element = paired.get(sprite) ?? this.enter(sprite);
      if (!flown.has(sprite)) element.go(sprite, duration);
      this.elements.set(sprite.key, element);
    }
  }

  /** A new card starts from its home. Without one, a back waits for its fan to arrive. */
  enter(/** @type {Sprite} */ sprite) {
    if (sprite.home)
      return new CardElement(this, { ...sprite, angle: 0, ...sprite.home, card: null });
    const beside = [...this.elements.values()].findLast(
      (element) => element.sprite.place === sprite.place,
    );
    const moving = !sprite.card && beside?.motion?.playState === "running";
    const element = new CardElement(this, sprite);
    if (moving && !reducedMotion.matches) element.node.animate({ opacity: [0, 0, 1] }, SETTLE);
    return element;
  }

  /**
   * Cards that left the source become those that reached the target. Heaps show only a few of
   * their cards, so either end may be missing, and is then the heap's own spot.
   * @param {Sprite[]} sprites
   * @param {Map<Sprite, CardElement>} paired
   * @param {Map<string, CardElement>} gone
   * @param {Flight} flight
   */
  fly(sprites, paired, gone, { source, target, from, to, count, duration, spread }) {
    const leaving = [...gone]
      .filter(([, element]) => element.sprite.place === source)
      .slice(-count);
    const arriving = sprites.filter(
      (sprite) => sprite.place === target && paired.get(sprite)?.sprite.place !== target,
    );
    const flying = Math.max(leaving.length, arriving.length, Math.min(count, MOST_GHOSTS));
    /** @type {Sprite} */
    const ghost = { ...from, key: "", card: null, place: source, z: LAYER.table };
    const spare = () => {
      const [key, element] = leaving.pop() ?? ["", new CardElement(this, ghost)];
      gone.delete(key);
      return element;
    };
    for (const turn of range(flying)) {
      const delay = (spread * turn) / flying;
      const sprite = arriving[turn];
      const element = (sprite && paired.get(sprite)) ?? spare();
      if (sprite) {
        paired.set(sprite, element);
        element.go(sprite, duration, delay);
      } else {
        const z = Math.min(element.sprite.z, LAYER.table);
        element.leave({ ...ghost, angle: 0, ...to, place: target, z }, duration, delay);
      }
    }
    return new Set(arriving);
  }

  /** Makes one card of a face-down fan the next to leave it. */
  pluck(/** @type {number} */ seat, /** @type {number} */ index) {
    const element = this.elements.get(`${seat}#${index}`);
    if (!element) return;
    let at = index;
    for (; this.elements.has(`${seat}#${at + 1}`); at++) {
      this.elements.set(
        `${seat}#${at}`,
        /** @type {CardElement} */ (this.elements.get(`${seat}#${at + 1}`)),
      );
    }
    this.elements.set(`${seat}#${at}`, element);
  }

  /** Moves a card with the finger, until the next `show`. */
  drag(/** @type {Sprite} */ sprite) {
    this.elements.get(sprite.key)?.go(sprite, 0);
  }

  /** @param {string} key */
  shake(key) {
    if (reducedMotion.matches) return;
    const translate = ["0", "-6px", "6px", "-4px", "3px", "0"];
    this.elements.get(key)?.side.animate({ translate }, 320);
  }
}
