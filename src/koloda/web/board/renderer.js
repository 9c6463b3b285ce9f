/** Draws a scene with the board's parts. Nothing outside this folder can reach it. */

/** @import { Arrangement, Box, Deal, Dealt, Flight, Place, Regions, Scene, Step } from "../types.js" */
/** @import { Config, Moment, Overlay } from "./types.js" */
import { noteNames } from "../lib/cards.js";
import { classes, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { notify, outdate } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { narrate } from "../lib/speech.js";
import { handOver, movesOf, promptOf } from "./actions.js";
import { cheer, dropCaps, victory } from "./celebration.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { Felt } from "./felt.js";
import { centre, pile, TALL } from "./geometry.js";
import { hiddenHands, ownHand, withShown } from "./hand.js";
import { LastRound } from "./last-round.js";
import { MarkLayer } from "./marks.js";
import { MoveInput } from "./move-input.js";
import { PointerInput } from "./pointer.js";
import { heldAt, regionsFor } from "./regions.js";
import { Seats } from "./seats.js";
import { SpriteLayer } from "./sprites.js";

/** @type {Arrangement} */
const EMPTY = { sprites: [], marks: [], spots: {} };
const WHOLE_PACK = 36;

export class Renderer {
  /** @type {Dealt | undefined} */
  state;
  /** @type {Scene | null} */
  scene = null;
  /** @type {Regions | undefined} */
  regions;
  middle = EMPTY;
  /** @type {{text: string, seat: number | null} | null} Shown in place of the prompt while catching up. */
  narration = null;
  /** @type {Set<Overlay>} */
  overlays = new Set();
  /** Whether the deal's end is on show, with every event played out. */
  ended = false;
  /** @type {{text: string, move?: number} | null} The last refusal, and when it was true. */
  refusal = null;

  node = document.createElement("koloda-board");
  felt = new Felt();
  clock = new Clock(this.node);
  lastRound = new LastRound();
  lookBack = h("div", { class: "look-back" });
  sprites = new SpriteLayer();
  marks = new MarkLayer();
  seats = new Seats();
  controls = new Controls();
  playArea = h("div", { class: "play-area" });
  summary = h("ul", { class: "visually-hidden" });

  /**
   * @param {Config} config
   * @param {() => Promise<void>} shown
   */
  constructor(config, shown) {
    const { node, playArea, marks, sprites, seats, summary, controls } = this;
    const changed = () => this.draw();
    this.config = config;
    this.shown = shown;
    this.input = new MoveInput(config, {
      changed,
      shown,
      stops: (card) => this.stops(card),
      refused: (why, cards) => this.refuse(why, cards),
    });
    this.pointer = new PointerInput(this.input, sprites, changed);
    const { middle, hand } = this.pointer;
    node.append(
      this.felt.node,
      config.bar ?? "",
      playArea,
      marks.node,
      sprites.node,
      seats.node,
      summary,
    );
    node.append(controls.prompt, middle.node, controls.hand, hand.node, controls.node);
    node.append(this.lookBack, controls.slots.tools, controls.slots.side);
    node.onkeydown = ({ key }) => {
      if (key === "Escape") this.input.cancel();
    };
    new ResizeObserver(() => this.measure()).observe(playArea);
  }

  /** @param {Deal} deal */
  layoutOf(deal) {
    const { layout, openHands } = this.config;
    return openHands?.of(deal) ? openHands.layout(layout(deal)) : layout(deal);
  }

  /**
   * Takes note of a state as it arrives, and gives what is to be played out for it.
   * @param {Dealt} state
   */
  receive(state) {
    noteNames(state.deal.seats);
    this.clock.start(state.deal);
    this.seatClock();
    this.lastRound.note(state);
    return this.lastRound.kept(state, this.layoutOf(state.deal));
  }

  seatClock() {
    const { node, running } = this.clock;
    const item = running && this.seats.places[running.seat]?.item;
    if (item && node.parentNode !== item) item.append(node);
  }

  /** Starts on a state's events. Within a round the player need not wait for them to end. */
  begin(/** @type {Dealt} */ state, /** @type {Scene} */ scene, /** @type {boolean} */ live) {
    const dealing = scene !== this.scene;
    const { prompted } = this.controls;
    const text = dealing ? t("web.dealing") : prompted.yours ? "" : prompted.text;
    this.narration = live ? null : { text, seat: null };
    if (live) this.input.adopt(state.deal, this.layoutOf(state.deal));
    else this.input.suspend();
    this.state = state;
    this.scene = scene;
    this.ended = false;
    if (dealing) this.measure();
  }

  /** @type {(step: Step, tempo: number) => void} */
  perform(step, tempo) {
    const { kind, seat, source, target, cards, number, told, called } = step;
    const now = this.moment();
    for (const overlay of this.overlaysInUse()) overlay.onStep?.(step, now);
    if (this.narration && !step.silent) {
      const worth = told || !this.narration.text;
      const acts = target === "table" || called ? seat : this.narration.seat;
      this.narration = { text: worth ? step.text : this.narration.text, seat: acts };
    }
    const routine =
      step.silent || kind === "deal" || (step.source === "pack" && step.target !== now.deal.seat);
    if (!routine && !this.layoutOf(now.deal).speaks) narrate(step.text);
    if (seat !== null && called) this.seats.say(seat, t(`web.call.${kind}`), kind, called);
    if (source === null || target === null) return this.draw();
    if (number && typeof source === "number") this.sprites.pluck(source, number - 1);
    const [from, to] = [this.spot(source), this.spot(target)];
    const duration = 420 * tempo;
    const spread = Math.min(cards.length * 45, kind === "deal" ? 420 : 160) * tempo;
    this.draw({ source, target, from, to, count: cards.length, duration, spread });
  }

  /** @type {(state: Dealt, scene: Scene | null, smoothly: boolean) => void} */
  settle(state, scene, smoothly) {
    const before = this.ended && this.state;
    const live = this.state?.deal.id === state.deal.id;
    const other = this.state?.deal.id !== state.deal.id || this.regions?.near !== this.near(state);
    this.state = state;
    this.scene = scene;
    this.narration = null;
    this.ended = Boolean(state.deal.outcome);
    this.input.adopt(state.deal, this.layoutOf(state.deal));
    if (other) this.measure();
    else this.draw(smoothly ? undefined : "at once");
    if (!this.ended || !live || !this.regions || document.hidden) return;
    const middle = centre(this.regions.middle, 0);
    // A cut moves the cap, but wins nothing.
    if (!before || before.deal.cut_by !== state.deal.cut_by) dropCaps(this.node, middle);
    if (!before) cheer(this.node, state.deal, 2 * middle.x);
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

  measure() {
    const { state, node, controls } = this;
    if (!state || !node.isConnected) return;
    const layout = this.layoutOf(state.deal);
    node.dataset.look = this.config.look ?? layout.look ?? "";
    node.toggleAttribute("data-numbered", Boolean(layout.numbered));
    const origin = node.getBoundingClientRect();
    /** @type {(part: Element) => Box} */
    const box = (part) => {
      const { left, top, width, height } = part.getBoundingClientRect();
      return { x: left - origin.left, y: top - origin.top, w: width, h: height };
    };
    const [playArea, hand, own] = [this.playArea, controls.hand, controls.own].map(box);
    const style = getComputedStyle(node);
    const em = Number.parseFloat(style.fontSize);
    const corner = em * Number(style.getPropertyValue("--corner"));
    const measured = { playArea, hand, own, corner, em };
    const divide = layout.regions ?? regionsFor;
    this.regions = divide(measured, state.deal.seats.length, this.near(state));
    this.felt.lay(this.regions);
    controls.makeRoom();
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

  /** @returns {Moment} there must be a state */
  moment() {
    const { offer, picked, aiming } = this.input;
    return {
      deal: /** @type {Dealt} */ (this.state).deal,
      near: this.regions?.near ?? 0,
      catchingUp: this.narration !== null,
      playable: offer.plays.map(({ card }) => card),
      picked: [...picked],
      aiming,
    };
  }

  /** The layout's own comes first. */
  overlaysInUse() {
    const own = this.state && this.layoutOf(this.state.deal).overlay;
    return [...(own ? [own] : []), ...this.overlays];
  }

  /**
   * @template {"cards" | "prompt" | "buttons" | "refusal"} Part
   * @template {ReturnType<NonNullable<Overlay[Part]>>} Value
   * @param {Part} part
   * @param {Value} value
   * @returns {Value}
   */
  overlaid(part, value) {
    const now = this.moment();
    /** @type {(value: any, overlay: Overlay) => any} */
    const through = (value, overlay) => overlay[part]?.(/** @type {never} */ (value), now) ?? value;
    return this.overlaysInUse().reduce(through, value);
  }

  /** @param {Flight | "at once"} [flight] */
  draw(flight) {
    const { state, scene, regions, input, narration, node, controls } = this;
    if (!state || !regions) return;
    const { deal } = state;
    const layout = this.layoutOf(deal);
    const solo = deal.yours.length === 1;
    const names = deal.seats.map(({ name, you }) => (you && solo ? t("web.you") : name));
    const focused = controls.holdsFocus(node);
    if (this.refusal && this.refusal.move !== deal.view?.move) {
      outdate(this.refusal.text);
      this.refusal = null;
    }

    const middle = scene ? layout.arrange(scene, regions, input.offer, names) : EMPTY;
    this.middle = middle;
    const own = scene
      ? ownHand(scene, regions, layout, middle, input)
      : { sprites: [], buttons: [] };
    const undealt = middle.spots.pack ? 0 : (scene?.undealt ?? WHOLE_PACK);
    const pack = pile("pack", undealt, this.spot("pack"));
    const lying = [
      ...pack.map((sprite) => ({ ...sprite, look: classes(!scene && "shuffled") })),
      ...(scene ? hiddenHands(scene, regions, middle.drawn ?? []) : []),
      ...middle.sprites,
      ...own.sprites,
    ];
    const sprites = this.overlaid("cards", withShown(lying, scene, regions));
    this.sprites.useDeck(layout.face);
    this.marks.show(middle.marks);
    this.pointer.show({ sprites, middle, regions }, own.buttons);
    this.sprites.show(this.pointer.sprites(), flight);

    const turn = narration ? narration.seat : deal.outcome ? null : (deal.view?.turn ?? null);
    const active = [...(turn === null ? [] : [turn]), ...(narration ? [] : deal.asked)];
    this.seats.show(state, { names, active, ended: this.ended }, scene, regions, layout);
    this.seatClock();
    const roles = names.map((_, seat) => scene && !this.ended && layout.role?.(scene, seat));
    this.felt.point(regions, roles.indexOf("attacks"), roles.indexOf("defends"));
    // Where the hands can be opened, the page has its own way back.
    const recalls = !this.ended && !this.config.openHands;
    fill(this.lookBack, recalls && this.lastRound.button(deal, layout, names, narration !== null));
    const lines = scene ? layout.describe(scene, names) : [];
    fill(this.summary, ...lines.map((line) => h("li", {}, line)));

    const won = this.ended && solo && deal.outcome?.winners.includes(regions.near);
    fill(controls.hand, won && !scene?.counts[regions.near] && victory());
    controls.trump(scene && layout.trump?.(scene));
    const prompt = narration ? { text: narration.text, yours: false } : promptOf(state, input);
    const anew = controls.ask(this.overlaid("prompt", prompt));
    if (anew && !layout.speaks) this.readOut();
    const choosing = input.picked.length || input.aiming;
    const others = (!choosing && this.config.buttons?.(state, this.moment())) || [];
    controls.offer(this.overlaid("buttons", [...others, ...movesOf(input, layout, middle)]));

    node.toggleAttribute("data-yours", controls.prompted.yours);
    node.toggleAttribute("data-ended", this.ended);
    node.dataset.move = narration ? "" : `${deal.number}.${deal.view?.move}`;
    node.toggleAttribute("data-sending", input.sent.size > 0);
    if (focused) controls.refocus(node, anew);
  }

  /** Within a round the prompt is up before the moves that led to it, but is spoken after them. */
  async readOut() {
    const { prompted } = this.controls;
    if (settings.voice !== "on") return;
    await this.shown();
    const { text, note, yours } = this.controls.prompted;
    if (yours && text === prompted.text) narrate(note ? `${note} ${text}` : text);
  }

  /** @param {string} card */
  stops(card) {
    const now = this.moment();
    const why = this.overlaysInUse()
      .map((overlay) => overlay.stops?.(card, now))
      .find(Boolean);
    if (!why) return false;
    this.draw();
    if (why === true) this.sprites.shake(card);
    else this.refuse(why, [card]);
    return true;
  }

  /** @type {(why: string, cards: string[]) => void} */
  refuse(why, cards) {
    const said = this.overlaid("refusal", why);
    notify(said);
    this.refusal = { text: said, move: this.state?.deal.view?.move };
    narrate(said);
    sound("refuse");
    for (const card of cards) this.sprites.shake(card);
  }
}
