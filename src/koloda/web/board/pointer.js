/** Joins the board's cards to their buttons: pointing at a card, choosing a target, dragging. */

/** @import { Arrangement, Regions, Sprite, Target } from "../types.js" */
/** @import { CardButton, Listener } from "./card-buttons.js" */
/** @import { MoveInput } from "./move-input.js" */
/** @import { SpriteLayer } from "./sprites.js" */
import { isCard } from "../lib/cards.js";
import { classes } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { CardButtons } from "./card-buttons.js";
import { centre, LAYER } from "./geometry.js";

/**
 * @typedef {object} Drag
 * @property {Sprite} sprite where the finger has it
 * @property {string} [over] the key of the target beneath it
 * @property {string} round in which it was picked up
 * @property {boolean} [dropped] it then stays where it is until the move is answered
 */

/** @typedef {{sprites: Sprite[], middle: Arrangement, regions: Regions}} Drawn */

/** @type {(sprite: Sprite, targets: Target[]) => Target | undefined} */
function targetUnder({ x, y, w }, targets) {
  /** @param {Target} target */
  const distance = ({ box }) => Math.hypot(centre(box, 0).x - x, centre(box, 0).y - y);
  return targets
    .filter((target) => distance(target) < (target.box.w + w) * 0.55)
    .sort((a, b) => distance(a) - distance(b))[0];
}

export class PointerInput {
  /** @type {string | null} */
  hovered = null;
  /** @type {string | null} */
  focused = null;
  /** @type {(Drag & {home: Sprite}) | null} */
  dragged = null;
  /** @type {Drawn | undefined} */
  drawn;
  queued = false;

  /**
   * @param {MoveInput} input
   * @param {SpriteLayer} layer
   * @param {() => void} changed
   */
  constructor(input, layer, changed) {
    this.input = input;
    this.layer = layer;
    this.changed = changed;
    this.hand = new CardButtons(this);
    this.middle = new CardButtons(this);
  }

  /** @type {(drawn: Drawn, cards: CardButton[]) => void} */
  show(drawn, cards) {
    const { input } = this;
    const { targets = [], tappables = [] } = drawn.middle;
    this.drawn = drawn;
    const held = this.dragged?.home.key ?? "";
    const answered = this.dragged?.dropped && !input.sent.has(held);
    if (answered || !cards.some(({ key }) => key === held)) this.dragged = null;
    const ways = input.ways(this.dragged?.home.key ?? input.aiming ?? "");
    const open = targets.flatMap((target) => {
      const play = ways.find(({ to }) => to === target.key);
      const look = classes("target", this.dragged?.over === target.key && "over");
      const key = `on ${target.key}`;
      return play ? [{ ...target, key, look, live: true, act: () => input.play(play) }] : [];
    });
    // A card's place is a second way to play it, so focus prefers the card.
    const taps = tappables.map(({ move, ...place }) => ({
      ...place,
      live: !isCard(move),
      act: () => (isCard(move) ? input.tap(move) : input.move([move])),
    }));
    this.middle.show(t("web.middle"), [...open, ...taps]);
    /** @param {string} card */
    const meaning = (card) => (input.joins(card) ? "lay" : input.ways(card).length ? "aim" : "");
    this.hand.show(
      t("web.hand"),
      cards.map((card) => ({
        ...card,
        repeats: card.key === input.primed,
        meaning: meaning(card.key),
      })),
    );
  }

  /** Those last drawn, with one raised if it is pointed at, or moved if it is dragged. */
  sprites() {
    return (this.drawn?.sprites ?? []).map((sprite) => {
      const { key } = sprite;
      if (key === this.dragged?.home.key) return this.dragged.sprite;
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
      this.layer.show(this.sprites());
    });
  }

  /** @type {Listener["drag"]} */
  drag(key, dx, dy) {
    const lying = this.drawn?.sprites.find((sprite) => sprite.key === key);
    if (!lying) return;
    const before = this.dragged?.home.key === key ? this.dragged : null;
    const home = before?.home ?? lying;
    const lifted = { angle: 0, z: LAYER.shown * 2, look: "dragged" };
    const sprite = { ...home, ...lifted, x: home.x + dx, y: home.y + dy };
    const over = targetUnder(sprite, this.drawn?.middle.targets ?? [])?.key;
    this.dragged = { round: this.round(), ...before, home, sprite, over };
    this.layer.drag(sprite);
    if (!before || over !== before.over) this.changed();
  }

  /** @type {Listener["release"]} */
  release(dropped) {
    const { dragged, drawn } = this;
    if (!dragged || !drawn) return;
    dragged.dropped = true;
    const { key } = dragged.home;
    const onTable = dragged.over || dragged.sprite.y < drawn.regions.hand.y;
    // A card meant to be thrown in must not lead the next bout.
    if (!dropped || dragged.round !== this.round()) this.changed();
    else if (onTable) this.input.drop(key, dragged.over);
    else if (this.input.waits(key) && !this.input.sent.has(key)) this.input.withdraw(key);
    else this.changed();
  }

  round() {
    const { deal } = this.input;
    return `${deal?.id} ${deal?.seat} ${deal?.view?.round}`;
  }
}
