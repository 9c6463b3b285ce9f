/** A finished game to step through, and its review. */

/** @import { Child } from "../lib/dom.js" */
/** @import { FrameBatch, Note, Source } from "./types.js" */
import { layoutOf } from "../games/registry.js";
import { cardIn, respell } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { nameTag, withNames } from "../lib/names.js";
import { announce } from "../lib/notice.js";
import { reducedMotion } from "../lib/settings.js";
import { button, choice, panel, toggle } from "../lib/widgets.js";
import { host } from "../net/host.js";
import { cameFrom } from "../pages/coach-buttons.js";
import { FrameBoard } from "./frame-board.js";
import { FrameCache } from "./frame-cache.js";
import { MoveList } from "./move-list.js";
import { link, linkButton, Page } from "./page.js";
import { playOn } from "./play-on.js";
import { ReviewRequest } from "./review-request.js";
import { ReviewSteps } from "./review-steps.js";
import { accuracyPanel, explanation, luckPanel, opening, worstPanel } from "./review-text.js";
import { stepButtons, stepByKeys } from "./step-buttons.js";
import { Timeline } from "./timeline.js";

// Safari allows a page only so many changes of address a minute.
const NOTE_ADDRESS_AFTER = 400;

/** A card that was right, but needed company, is not marked as wrong. */
const marksOf = (/** @type {Note} */ { move, better }) =>
  Object.fromEntries([
    ...better.map((one) => [cardIn(one), "better"]),
    ...(better[0] === move ? [] : [[cardIn(move), "played"]]),
  ]);

export class ReplayPage extends Page {
  /** @type {FrameBatch | undefined} The one on show. */
  batch;
  /** @type {FrameCache | undefined} */
  cache;
  /** @type {ReviewRequest | undefined} */
  request;
  last = 0;
  shown = -1;
  timer = 0;
  stepper = new ReviewSteps(this);

  position = new FrameBoard(() => Promise.reject(new Error(t("study.only_looking"))));
  timeline = new Timeline((to, judging) => (to !== this.at || judging) && this.go(to, judging));
  moves = new MoveList((to, judging) => this.scrollUpTo(to, judging));
  steps = h("div", { class: "step-bar" });
  note = h("section", { class: "panel note", tabindex: -1 });
  panels = h("div", { class: "panels" });
  side = h("div", { class: "aside-column" }, this.note, this.panels, this.moves.node);

  /**
   * @param {Source} source
   * @param {URLSearchParams} query
   */
  constructor(source, query) {
    super();
    const number = (/** @type {string} */ name) =>
      Number(query.get(name)?.match(/^\d{1,9}$/)?.[0] ?? 0);
    this.source = source;
    if (source === cameFrom.deal) this.table = cameFrom.table;
    /** Whether the verdict on the next move is wanted. */
    this.judging = number("mistake") > 0;
    this.at = this.judging ? number("mistake") - 1 : number("move");
    this.seat = number("seat");
    this.open = query.has("open");
    if (query.has("review")) this.request = new ReviewRequest(source, () => this.draw());
    stepByKeys(this.stepper, this.lifetime.signal);
    this.lifetime.signal.addEventListener("abort", () => {
      this.cache?.stop();
      this.request?.stop();
      clearTimeout(this.timer);
    });
  }

  async load() {
    await this.lookFrom(this.seat, this.open);
    if (this.batch && !gameNamed(this.batch.game).skill) this.request = undefined;
    if (this.batch && this.isConnected) this.request?.start();
    this.draw();
  }

  /** @type {(seat: number, open: boolean) => Promise<void>} */
  lookFrom(seat, open) {
    this.cache?.stop();
    this.cache = new FrameCache(this.source, { seat, open: Number(open) });
    return this.go(this.at, this.judging);
  }

  /** @param {number} to */
  async go(to, judging = false) {
    const { cache } = this;
    if (!cache) return;
    const before = this.slip;
    Object.assign(this, { at: to, judging });
    if (!cache.held(to)) this.timeline.show(to, this.last, this.seatReview);
    this.ariaBusy = "true";
    try {
      const batch = await cache.batch(to);
      if (!batch) return;
      const { seat, open } = cache.viewpoint;
      Object.assign(this, { batch, seat, open: Boolean(open), last: batch.moves });
      this.at = Math.min(to, batch.moves);
    } catch (refusal) {
      if (this.batch) this.at = this.shown;
      this.fail(refusal);
    }
    this.ariaBusy = null;
    const moved = this.shown >= 0 && this.at !== this.shown;
    this.shown = this.batch ? this.at : -1;
    this.draw();
    if (this.slip && this.slip !== before) announce(this.verdictInWords());
    else if (moved && !this.position.board.busy) announce(this.told());
  }

  /** Goes to a position that was chosen further down the page. */
  scrollUpTo(/** @type {number} */ to, /** @type {boolean} */ judging) {
    this.go(to, judging);
    const behavior = reducedMotion.matches ? "auto" : "smooth";
    this.scrollTo({ top: 0, behavior });
    if (judging) this.side.scrollTo({ top: 0, behavior });
  }

  get review() {
    return this.request?.review;
  }

  get seatReview() {
    const own = this.review?.seats[this.seat];
    return own?.seen ? own : undefined;
  }

  /** The mistake whose verdict is on show, over the position in which it was made. */
  get slip() {
    const note = this.review?.notes[this.shown];
    return this.judging && this.at === this.shown && note?.loss ? note : undefined;
  }

  /** Whether its maker's hand can be seen. */
  get slipInSight() {
    return this.open || this.slip?.seat === this.seat;
  }

  get frame() {
    return this.batch?.frames[this.shown - this.batch.first];
  }

  query() {
    const named = typeof this.source === "string" ? this.source : "file";
    const parts = [`${this.request ? "review" : "replay"}=${named}`, `seat=${this.seat}`];
    const judging = this.review ? this.slip : this.request && this.judging;
    const place = judging ? `mistake=${this.at + 1}` : this.at && `move=${this.at}`;
    return [...parts, place, this.open && "open"].filter(Boolean).join("&");
  }

  verdictInWords() {
    const parts = this.note.querySelectorAll("h2, .chosen-move, p");
    return Array.from(parts, (part) => part.textContent).join(". ");
  }

  /** What led to this position. */
  told() {
    if (!this.batch || !this.frame) return "";
    const { events } = this.frame;
    const styles = layoutOf(this.batch).events ?? {};
    const worth = events.filter(({ kind }) =>
      this.shown ? !styles[kind]?.startsRound : styles[kind]?.told,
    );
    return worth.map(({ text }) => `${text}.`).join(" ");
  }

  draw() {
    const { batch, frame, review, seat, shown, slip } = this;
    if (!batch || !frame || this.lifetime.signal.aborted) return;
    if (!this.bar.isConnected) {
      this.replaceChildren(this.bar, this.position.node, this.steps, this.timeline.node, this.side);
    }
    this.className = this.request ? "study with-review" : "study";
    const focused = this.note.contains(document.activeElement);
    const eye = iconButton("eye", t("study.open"), () => this.lookFrom(this.seat, !this.open));
    eye.setAttribute("aria-pressed", String(this.open));
    const stored = typeof this.source === "string";
    this.setTitle(
      gameNamed(batch.game).title,
      eye,
      stored && !host.local && linkButton(() => this.query()),
    );

    this.position.show(batch, frame, slip && this.slipInSight ? marksOf(slip) : {});
    this.timeline.show(this.at, this.last, this.seatReview);
    fill(this.steps, stepButtons(this.stepper));
    fill(
      this.note,
      ...(slip ? explanation(slip, batch.names[slip.seat], this.slipInSight) : this.remarks()),
      h("div", { class: "note-buttons" }, ...this.offers(batch)),
    );
    fill(
      this.panels,
      review && accuracyPanel(review, batch.names),
      review &&
        this.seatReview &&
        worstPanel(review, seat, (number) => this.scrollUpTo(number - 1, true)),
      review && this.seatReview && luckPanel(review, seat),
      this.viewpointPanel(batch),
    );
    this.moves.show(batch, slip?.number ?? shown, review);
    if (focused && !this.note.contains(document.activeElement)) this.note.focus();

    clearTimeout(this.timer);
    const noteAddress = () => history.replaceState(history.state, "", `./?${this.query()}`);
    this.timer = setTimeout(noteAddress, NOTE_ADDRESS_AFTER);
  }

  /** @returns {Child[]} */
  remarks() {
    const { request, review, seat, shown, last } = this;
    if (request && !review) return request.status();
    if (review && !shown && !this.seatReview) return [h("p", {}, t("study.unseen"))];
    if (review && !shown) return opening(review, seat, this.batch?.names[seat] ?? "");
    const players = this.batch?.names.map((name) => ({ name })) ?? [];
    const place = shown ? t("study.place", { at: shown, last }) : t("study.start");
    return [h("h2", {}, place), h("p", {}, ...withNames(respell(this.told()), players))];
  }

  /** @type {(batch: FrameBatch) => Child[]} */
  offers({ game, names, record }) {
    const { source, seat, shown, frame, slip } = this;
    const worst = (this.seatReview?.worst ?? []).map((number) => number - 1);
    const rank = slip ? worst.indexOf(shown) : -1;
    const next = worst[(rank + 1) % worst.length];
    const start = () => {
      this.request = new ReviewRequest(source, () => this.draw());
      this.request.start();
    };
    const playing = frame && frame.view.turn !== null && !frame.view.out.flat().includes(seat);
    const whole = typeof source === "string" ? { deal: source } : { record: record ?? "" };
    const playFromHere = () => playOn(game, names[seat], { ...whole, after: shown, seat });
    const toNext = () => this.go(next, true);
    const closed = slip && !this.slipInSight;
    const again = `./?better=${typeof source === "string" ? source : "file"}&seat=${seat}`;
    const gold = { look: "gold" };
    return [
      !this.request && gameNamed(game).skill && button("review", t("study.review"), start, gold),
      closed && button("open-hands", t("study.open_hands"), () => this.lookFrom(seat, true), gold),
      !closed &&
        worst.length > Number(rank >= 0) &&
        button("slip", t(rank < 0 ? "study.to_worst" : "study.to_next"), toNext, gold),
      playing && record && button("onward", t("study.onward"), playFromHere, { icon: "play" }),
      !slip && worst.length > 0 && link(again, { class: "button" }, t("web.study.better")),
    ];
  }

  /** @param {FrameBatch} batch */
  viewpointPanel({ names }) {
    const values = names.map((name, value) => ({ value, text: nameTag(name) }));
    const { seat, open } = this;
    return h(
      "div",
      { class: "viewpoint" },
      panel(
        t("study.camera"),
        choice({ key: "seat", label: t("study.seat"), value: seat, values }, (chosen) =>
          this.lookFrom(chosen, open),
        ),
        toggle({ key: "open", label: t("study.open"), value: open }, (on) =>
          this.lookFrom(seat, on),
        ),
      ),
    );
  }
}

customElements.define("koloda-replay", ReplayPage);
