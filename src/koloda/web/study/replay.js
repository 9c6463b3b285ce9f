/** A finished game to step through, and its review. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Reel, Source } from "./types.js" */
import { cardIn, respell } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce } from "../lib/notice.js";
import { stillness } from "../lib/settings.js";
import { button, choice, panel, toggle } from "../screens/widgets.js";
import { Easel } from "./easel.js";
import { Film } from "./film.js";
import { MoveList } from "./moves.js";
import { playOn } from "./onward.js";
import { linkButton, Page } from "./page.js";
import { Reviewing } from "./reviewing.js";
import { stepButtons, stepByKeys } from "./steps.js";
import { Timeline } from "./timeline.js";
import { explanation, luckPanel, summary, worstPanel } from "./verdict.js";

// Safari allows a page only so many changes of address a minute.
const NOTE_ADDRESS_AFTER = 400;

export class ReplayPage extends Page {
  /** @type {Reel | undefined} The one on show. */
  reel;
  /** @type {Film | undefined} */
  film;
  /** @type {Reviewing | undefined} */
  reviewing;
  last = 0;
  shown = -1;
  timer = 0;

  easel = new Easel(() => Promise.reject(new Error(t("study.only_looking"))));
  timeline = new Timeline((to) => to !== this.at && this.go(to));
  moves = new MoveList((to) => this.bringUp(to));
  steps = h("div", { class: "rail" });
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
    this.at = number("move");
    this.seat = number("seat");
    this.open = query.has("open");
    if (query.has("review")) this.reviewing = new Reviewing(source, () => this.draw());
    stepByKeys(this, this.life.signal);
    this.life.signal.addEventListener("abort", () => {
      this.film?.stop();
      this.reviewing?.stop();
      clearTimeout(this.timer);
    });
  }

  async load() {
    await this.aim(this.seat, this.open);
    if (this.reel && !gameNamed(this.reel.game).skill) this.reviewing = undefined;
    if (this.reel && this.isConnected) this.reviewing?.start();
    this.draw();
  }

  /** @type {(seat: number, open: boolean) => Promise<void>} */
  aim(seat, open) {
    this.film?.stop();
    this.film = new Film(this.source, { seat, open: Number(open) });
    return this.go(this.at);
  }

  /** @param {number} to */
  async go(to) {
    const { film } = this;
    if (!film) return;
    this.at = to;
    if (!film.held(to)) this.timeline.show(to, this.last, this.account);
    this.ariaBusy = "true";
    try {
      const reel = await film.reel(to);
      if (!reel) return;
      const { seat, open } = film.camera;
      Object.assign(this, { reel, seat, open: Boolean(open), last: reel.moves });
      this.at = Math.min(to, reel.moves);
    } catch (refusal) {
      if (this.reel) this.at = this.shown;
      this.fail(refusal);
    }
    this.ariaBusy = null;
    const moved = this.shown >= 0 && this.at !== this.shown;
    this.shown = this.reel ? this.at : -1;
    this.draw();
    if (moved && !this.easel.board.director.busy) announce(this.told());
  }

  /** Goes to a position that was chosen further down the page. */
  bringUp(/** @type {number} */ to) {
    this.go(to);
    const behavior = stillness.matches ? "auto" : "smooth";
    this.scrollTo({ top: 0, behavior });
    if (this.review?.notes[to]?.loss) this.side.scrollTo({ top: 0, behavior });
  }

  get review() {
    return this.reviewing?.review;
  }

  get account() {
    return this.review?.seats[this.seat];
  }

  get frame() {
    return this.reel?.frames[this.shown - this.reel.first];
  }

  query() {
    const named = typeof this.source === "string" ? this.source : "file";
    const parts = [`${this.reviewing ? "review" : "replay"}=${named}`, `seat=${this.seat}`];
    return [...parts, this.at && `move=${this.at}`, this.open && "open"].filter(Boolean).join("&");
  }

  /** What led to this position. */
  told() {
    const events = this.frame?.events ?? [];
    const worth = this.shown
      ? events.filter(({ kind }) => kind !== "bout")
      : events.filter(({ kind }) => ["trump", "show"].includes(kind));
    return worth.map(({ text }) => `${text}.`).join(" ");
  }

  draw() {
    const { reel, frame, review, seat, shown } = this;
    if (!reel || !frame || this.life.signal.aborted) return;
    if (!this.bar.isConnected) {
      this.replaceChildren(this.bar, this.easel.node, this.steps, this.timeline.node, this.side);
    }
    this.className = this.reviewing ? "study reviewed" : "study";
    const focused = this.note.contains(document.activeElement);
    const eye = iconButton("eye", t("study.open"), () => this.aim(this.seat, !this.open));
    eye.setAttribute("aria-pressed", String(this.open));
    const stored = typeof this.source === "string";
    this.entitle(gameNamed(reel.game).title, eye, stored && linkButton(() => this.query()));

    const slip = review?.notes[shown]?.loss ? review.notes[shown] : undefined;
    const marks = slip && {
      [cardIn(slip.move) ?? ""]: "played",
      [cardIn(slip.best) ?? ""]: "better",
    };
    this.easel.show(reel, frame, marks);
    this.timeline.show(this.at, this.last, this.account);
    fill(this.steps, stepButtons(this));
    fill(
      this.note,
      ...(slip ? explanation(slip, reel.names[slip.seat]) : this.remarks()),
      h("div", { class: "ways-on" }, ...this.offers(reel)),
    );
    fill(
      this.panels,
      review && luckPanel(review.seats[seat]),
      review && worstPanel(review, seat, (to) => this.bringUp(to)),
      this.cameraPanel(reel),
    );
    this.moves.show(reel, shown, review);
    if (focused && !this.note.contains(document.activeElement)) this.note.focus();

    clearTimeout(this.timer);
    const noteAddress = () => history.replaceState(history.state, "", `./?${this.query()}`);
    this.timer = setTimeout(noteAddress, NOTE_ADDRESS_AFTER);
  }

  /** @returns {Child[]} */
  remarks() {
    const { reviewing, account, shown, last } = this;
    if (reviewing && !account) return reviewing.status();
    if (account && !shown) {
      const name = this.reel?.names[this.seat] ?? "";
      return [h("h2", {}, t("study.review_of", { name })), h("p", {}, summary(account))];
    }
    const place = shown ? t("study.place", { at: shown, last }) : t("study.start");
    return [h("h2", {}, place), h("p", {}, respell(this.told()))];
  }

  /** @type {(reel: Reel) => Child[]} */
  offers({ game, names, record }) {
    const { source, seat, shown, frame } = this;
    const worst = (this.account?.worst ?? []).map((number) => number - 1);
    const rank = worst.indexOf(shown);
    const next = worst[(rank + 1) % worst.length];
    const start = () => {
      this.reviewing = new Reviewing(source, () => this.draw());
      this.reviewing.start();
    };
    const playing = frame && frame.view.turn !== null && !frame.view.out.flat().includes(seat);
    const whole = typeof source === "string" ? { deal: source } : { record: record ?? "" };
    const onward = () => playOn(game, names[seat], { ...whole, after: shown, seat });
    const gold = { look: "gold" };
    return [
      !this.reviewing && gameNamed(game).skill && button("review", t("study.review"), start, gold),
      worst.some((at) => at !== shown) &&
        button("slip", t(rank < 0 ? "study.to_worst" : "study.to_next"), () => this.go(next), gold),
      playing && record && button("onward", t("study.onward"), onward, { icon: "play" }),
    ];
  }

  /** @param {Reel} reel */
  cameraPanel({ names }) {
    const values = names.map((text, value) => ({ value, text }));
    const { seat, open } = this;
    return h(
      "div",
      { class: "camera" },
      panel(
        t("study.camera"),
        choice({ key: "seat", label: t("study.seat"), value: seat, values }, (chosen) =>
          this.aim(chosen, open),
        ),
        toggle({ key: "open", label: t("study.open"), value: open }, (on) => this.aim(seat, on)),
      ),
    );
  }
}

customElements.define("koloda-replay", ReplayPage);
