/** The playing surface. It draws a scene, and turns taps, drags and keys into the player's intent. */

/** @import { Arrangement, Box, Deal, Dealt, Flight, Place, Prompt, Regions, Scene, Sprite, Step } from "../types.js" */
/** @import { Sender } from "./move-input.js" */
/** @import { Action } from "./actions.js" */
import { LAYOUTS } from "../games/registry.js";

import { classes, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { sound } from "../lib/sound.js";
import { handOver, movesOf, promptOf } from "./actions.js";
import { Controls } from "./controls.js";
import { centre, pile, TALL } from "./geometry.js";
import { hiddenHands, ownHand } from "./hand.js";
import { MarkLayer } from "./marks.js";
import { MoveInput } from "./move-input.js";
import { Playback } from "./playback.js";
import { PointerInput } from "./pointer.js";
import { heldAt, regionsFor } from "./regions.js";
import { Seats } from "./seats.js";
import { SpriteLayer } from "./sprites.js";

/** Events that are called out from the seat, and those worth a line of their own. */
const CALLED = ["take", "pass", "transfer", "done", "swap", "out"];
const TOLD = ["trump", "show", "discard", "pick_up", "pull", "tie", "trick", "unclaimed", "out"];

/** @type {Arrangement} */
const EMPTY = { sprites: [], marks: [], spots: {} };
const WHOLE_PACK = 36;

export class Board extends HTMLElement {
  /** @type {Dealt | undefined} */
  state;
  /** @type {Scene | null} */
  scene = null;
  /** @type {Regions | undefined} */
  regions;
  middle = EMPTY;
  /** @type {Sprite[]} */
  sprites = [];
  /** @type {{text: string, seat: number | null} | null} Shown in place of the prompt while catching up. */
  narration = null;

  // A lesson, a hint or a replay replaces these to change what is drawn.
  layoutOf = (/** @type {Deal} */ deal) => LAYOUTS[deal.game];
  regionsFor = regionsFor;
  /** @type {(sprites: Sprite[], board: Board) => Sprite[]} */
  adorn = (sprites) => sprites;
  /** @type {(prompt: Prompt) => Prompt} */
  reword = (prompt) => prompt;

  stage = new SpriteLayer();
  felt = new MarkLayer();
  seats = new Seats();
  dock = new Controls();
  playArea = h("div", { class: "play-area" });
  summary = h("ul", { class: "visually-hidden" });

  /**
   * @param {Sender} link
   * @param {HTMLElement} bar
   * @param {(state: Dealt) => Action[]} extras buttons that are not moves
   * @param {(state: Dealt) => void} settled called when the board has caught up
   */
  constructor(link, bar, extras, settled) {
    super();
    this.director = new Playback(this, settled);
    this.bar = bar;
    this.extras = extras;
    this.input = new MoveInput(link, {
      changed: () => this.draw(),
      shown: () => this.director.shown(),
      refused: (why, cards) => this.refuse(why, cards),
    });
    this.touch = new PointerInput(this);
    this.sizes = new ResizeObserver(() => this.refurnish());
  }

  connectedCallback() {
    const { bar, playArea, felt, stage, seats, summary, dock, touch } = this;
    this.append(bar, playArea, felt.node, stage.node, seats.node, summary, dock.prompt);
    this.append(touch.middle.node, dock.hand, touch.hand.node, dock.node, dock.tools);
    this.sizes.observe(playArea);
  }

  disconnectedCallback() {
    this.sizes.disconnect();
  }

  /** Starts on a state's events. Within a round the player need not wait for them to end. */
  begin(/** @type {Dealt} */ state, /** @type {Scene} */ scene, /** @type {boolean} */ live) {
    const dealing = scene !== this.scene;
    const text = dealing
      ? t("web.dealing")
      : this.dock.prompted.yours
        ? ""
        : this.dock.prompted.text;
    this.narration = live ? null : { text, seat: null };
    if (live) this.input.adopt(state.deal, this.layoutOf(state.deal));
    else this.input.suspend();
    this.state = state;
    this.scene = scene;
    if (dealing) this.refurnish();
  }

  /** @type {(step: Step, tempo: number) => void} */
  perform(step, tempo) {
    const { kind, seat, source, target, cards, number } = step;
    if (this.narration && !step.silent) {
      const worth = TOLD.includes(kind) || !this.narration.text;
      const acts = target === "table" || CALLED.includes(kind) ? seat : this.narration.seat;
      this.narration = { text: worth ? step.text : this.narration.text, seat: acts };
    }
    if (seat !== null && CALLED.includes(kind)) {
      this.seats.say(seat, t(`web.call.${kind}`), kind, kind === "take" ? 2200 : 1300);
    }
    if (source === null || target === null) return this.draw();
    if (number && typeof source === "number") this.stage.pluck(source, number - 1);
    const [from, to] = [this.spot(source), this.spot(target)];
    const duration = 420 * tempo;
    const spread = Math.min(cards.length * 45, kind === "deal" ? 420 : 160) * tempo;
    this.draw({ source, target, from, to, count: cards.length, duration, spread });
  }

  /** @type {(state: Dealt, scene: Scene | null, smoothly: boolean) => void} */
  settle(state, scene, smoothly) {
    const other = this.state?.deal.id !== state.deal.id || this.regions?.near !== this.near(state);
    this.state = state;
    this.scene = scene;
    this.narration = null;
    this.input.adopt(state.deal, this.layoutOf(state.deal));
    if (other) this.refurnish();
    else this.draw(smoothly ? undefined : "at once");
    this.seats.time(state.deal.clock);
  }

  /** After a gap the scene no longer leads up to the next state's events. */
  forget() {
    this.scene = null;
  }

  /** The seat to draw at the bottom. A shared phone turns the table to whoever is to look. */
  near(/** @type {Dealt} */ { deal }) {
    const turns = this.layoutOf(deal).order ? (deal.seat ?? handOver(deal)) : undefined;
    const stays = deal.yours.find((seat) => seat === this.regions?.near);
    return turns ?? stays ?? deal.yours[0] ?? 0;
  }

  refurnish() {
    if (!this.state || !this.isConnected) return;
    this.dataset.look = this.layoutOf(this.state.deal).look ?? "";
    const origin = this.getBoundingClientRect();
    /** @type {(node: Element) => Box} */
    const box = (node) => {
      const { left, top, width, height } = node.getBoundingClientRect();
      return { x: left - origin.left, y: top - origin.top, w: width, h: height };
    };
    const [playArea, hand, own] = [this.playArea, this.dock.hand, this.dock.own].map(box);
    const style = getComputedStyle(this);
    const em = Number.parseFloat(style.fontSize);
    const corner = em * Number(style.getPropertyValue("--corner"));
    const players = this.state.deal.seats.length;
    this.regions = this.regionsFor(
      { playArea, hand, own, corner, em },
      players,
      this.near(this.state),
    );
    this.draw("at once");
  }

  /** @param {Place} place */
  spot(place) {
    const regions = /** @type {Regions} */ (this.regions);
    if (typeof place === "number") return heldAt(regions, place);
    return (
      this.middle.spots[place] ??
      centre(regions.middle, Math.min(regions.card, regions.middle.h / TALL) * 0.8)
    );
  }

  /** @param {Flight | "at once"} [flight] */
  draw(flight) {
    const { state, scene, regions, input, narration } = this;
    if (!state || !regions) return;
    const { deal } = state;
    const layout = this.layoutOf(deal);
    const solo = deal.yours.length === 1;
    const names = deal.seats.map(({ name, you }) => (you && solo ? t("web.you") : name));
    const focused = this.dock.holdsFocus(this);

    this.middle = scene ? layout.arrange(scene, regions, input.offer, names) : EMPTY;
    const own = scene
      ? ownHand(scene, regions, layout, this.middle, input)
      : { sprites: [], buttons: [] };
    const undealt = this.middle.spots.pack ? 0 : (scene?.undealt ?? WHOLE_PACK);
    const pack = pile("pack", undealt, this.spot("pack"));
    const sprites = [
      ...pack.map((sprite) => ({ ...sprite, look: classes(!scene && "shuffled") })),
      ...(scene ? hiddenHands(scene, regions, this.middle.drawn ?? []) : []),
      ...this.middle.sprites,
      ...own.sprites,
    ];
    this.sprites = this.adorn(sprites, this);
    this.stage.paint(layout.face);
    this.felt.show(this.middle.marks);
    this.touch.show(own.buttons);
    this.stage.show(this.touch.dress(this.sprites), flight);

    const turn = narration ? narration.seat : deal.outcome ? null : (deal.view?.turn ?? null);
    const active = [...(turn === null ? [] : [turn]), ...(narration ? [] : deal.asked)];
    this.seats.show(deal, names, scene, regions, layout, active);
    fill(
      this.summary,
      ...(scene ? layout.describe(scene, names) : []).map((line) => h("li", {}, line)),
    );
    this.dock.trump(scene && layout.trump?.(scene));
    const anew = this.dock.ask(
      this.reword(narration ? { text: narration.text, yours: false } : promptOf(state, input)),
    );
    this.toggleAttribute("data-yours", this.dock.prompted.yours);
    const aside = input.picked.length || input.aiming ? [] : this.extras(state);
    this.dock.offer([...aside, ...movesOf(input, layout)]);
    this.dataset.move = narration ? "" : `${deal.number}.${deal.view?.move}`;
    this.toggleAttribute("data-sending", input.sent.size > 0);
    if (focused) this.dock.refocus(this, anew);
  }

  /** @type {(why: string, cards: string[]) => void} */
  refuse(why, cards) {
    notify(why);
    sound("refuse");
    for (const card of cards) this.stage.shake(card);
  }
}

customElements.define("koloda-board", Board);
