/** One puzzle. The server judges each move, and answers with the most stubborn defence. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Attempt, Collection, Puzzle } from "./types.js" */
import { cardIn, respell } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce } from "../lib/notice.js";
import { reducedMotion } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { button } from "../lib/widgets.js";
import { fetchAttempt, fetchCollection } from "./api.js";
import { FrameBoard } from "./frame-board.js";
import { MoveList } from "./move-list.js";
import { link, linkButton, Page } from "./page.js";
import { moveText } from "./review-text.js";
import { nextPuzzle, noteSolved } from "./solved-puzzles.js";
import { stepButtons, stepByKeys } from "./step-buttons.js";

const BETWEEN_MOVES = 350;

/** @param {Puzzle} puzzle */
export const gradeBadge = ({ grade, difficulty }) =>
  h(
    "span",
    { class: `grade ${grade}` },
    `${t(`puzzle.grade.${grade}`)} · ${difficulty.toLocaleString(document.documentElement.lang)}`,
  );

export class PuzzlePage extends Page {
  look = "study puzzle";
  /** @type {Attempt | undefined} */
  attempt;
  /** @type {Collection | undefined} */
  collection;
  /** @type {string[]} The player's, with a wrong one last. */
  moves = [];
  /** The frame in which the player last had to choose. */
  asked = 0;
  at = 0;
  clean = true;
  /** Whether the answer to a move is still being played out. */
  replying = false;
  /** Counts what the player has asked for, so that a line stops playing at the next request. */
  turn = 0;

  position = new FrameBoard((moves) => this.play(moves[0]));
  steps = h("div", { class: "step-bar" });
  note = h("section", { class: "panel note", tabindex: -1 });
  list = new MoveList((to) => this.looking && this.go(to));
  side = h("div", { class: "aside-column" }, this.note, this.list.node);

  /** @param {string | null} number none for today's */
  constructor(number) {
    super();
    this.number = number ?? "";
    stepByKeys(this, this.lifetime.signal, () => this.looking);
  }

  get last() {
    return (this.attempt?.frames.length ?? 1) - 1;
  }

  /** Whether a line is on show, to step through. */
  get looking() {
    return Boolean(this.attempt) && this.attempt?.status !== "playing" && !this.replying;
  }

  async load() {
    try {
      this.collection ??= await fetchCollection(this.lifetime.signal);
      this.number ||= String(this.collection.today);
      const fresh = !this.attempt;
      if (!(await this.fetch(this.moves, this.attempt?.status === "shown"))) return;
      this.replying = false;
      if (fresh) this.replaceChildren(this.bar, this.position.node, this.steps, this.side);
      this.draw();
      if (!this.looking) await this.playTo(this.last);
    } catch (refusal) {
      this.fail(refusal);
    }
  }

  /** @type {(moves: string[], solution?: boolean) => Promise<Attempt | null>} null if overtaken */
  async fetch(moves, solution = false) {
    const turn = ++this.turn;
    const query = { moves: moves.join(), solution: Number(solution) };
    const attempt = await fetchAttempt(this.number, query, this.lifetime.signal);
    if (turn !== this.turn) return null;
    Object.assign(this, { attempt, moves });
    return attempt;
  }

  /** @param {string} move */
  async play(move) {
    if (this.looking) throw new Error(t("puzzle.only_looking"));
    if (this.replying || this.at !== this.last) return;
    const attempt = await this.fetch([...this.moves, move]);
    if (!attempt) return;
    const { status, number } = attempt;
    const wrong = status === "loses" || status === "draws";
    if (status === "solved") noteSolved(number, this.clean);
    if (wrong) this.clean = false;
    this.asked = this.at;
    this.replying = true;
    if (!(await this.playTo(wrong ? Math.min(this.at + 2, this.last) : this.last))) return;
    this.replying = false;
    if (status !== "playing") sound(wrong ? "refuse" : "win");
    this.draw();
    announce(this.words().join(". "));
  }

  /** @returns {Promise<boolean>} whether it played to that frame, undisturbed */
  async playTo(/** @type {number} */ to) {
    const turn = ++this.turn;
    while (this.at < to) {
      this.at++;
      this.draw();
      await this.position.board.shown();
      const pause = this.at < to && !reducedMotion.matches ? BETWEEN_MOVES : 0;
      await new Promise((done) => setTimeout(done, pause));
      if (turn !== this.turn || !this.isConnected) return false;
    }
    return true;
  }

  /** @param {number} to */
  go(to) {
    this.turn++;
    this.at = to;
    this.draw();
  }

  /** Back to after these moves, to choose again or to be shown the way from there. */
  async resume(/** @type {string[]} */ moves, solution = false) {
    try {
      const from = this.attempt?.status === "playing" ? this.last : this.asked;
      if (!(await this.fetch(moves, solution))) return;
      this.replying = false;
      this.clean &&= !solution;
      this.asked = solution ? from : this.last;
      this.go(this.asked);
      announce(this.words().join(". "));
      if (!solution) this.position.board.focus("playable");
    } catch (refusal) {
      this.fail(refusal);
    }
  }

  draw() {
    const { attempt, at, asked } = this;
    if (!attempt || !this.isConnected) return;
    const { number, game, frames, status } = attempt;
    const today = number === this.collection?.today;
    this.setTitle(
      today ? t("puzzle.today") : t("puzzle.title", { number }),
      iconButton("list", t("puzzle.all"), () => navigate("./?puzzles")),
      linkButton(() => `puzzle=${number}`),
    );
    const next = frames[at + 1]?.events[0];
    const key = status === "shown" && at >= asked && next?.seat === 0 && next.cards[0];
    const wrong = ["loses", "draws"].includes(status) && cardIn(this.moves.at(-1) ?? "");
    const marks = key ? { [key]: "better" } : wrong && at > asked ? { [wrong]: "played" } : {};
    this.position.show(attempt, frames[at], marks);
    this.list.show({ game, first: 0, frames: this.looking ? frames : frames.slice(0, at + 1) }, at);
    fill(this.steps, this.looking && stepButtons(this));
    const focused = this.note.contains(document.activeElement);
    const [title, text] = this.words();
    this.note.dataset.status = this.replying ? "replying" : status;
    fill(
      this.note,
      h("h2", { class: "heading-row" }, h("span", {}, title), " ", gradeBadge(attempt)),
      h("p", {}, respell(text)),
      h("div", { class: "note-buttons" }, ...this.offers(attempt)),
    );
    if (focused && !this.note.contains(document.activeElement)) this.note.focus();
  }

  /** @returns {[string, string]} a title and a line */
  words() {
    const { attempt, moves, replying, at } = this;
    if (!attempt || attempt.status === "playing" || replying) {
      const right = moves.length - Number(replying) > 0;
      return right
        ? [t("puzzle.right"), t("puzzle.right.help")]
        : [t("puzzle.task"), t("puzzle.task.help")];
    }
    const { status, frames } = attempt;
    if (status === "shown") {
      const next = frames[at + 1]?.events[0].text;
      return [t("puzzle.shown"), next ? t("puzzle.shown.next", { next }) : frames[at].headline];
    }
    if (status === "solved") {
      return [t("puzzle.solved"), t(this.clean ? "puzzle.solved.clean" : "puzzle.solved.helped")];
    }
    return [t("puzzle.wrong"), t(`puzzle.wrong.${status}`, { move: moveText(moves.at(-1) ?? "") })];
  }

  /** @type {(attempt: Attempt) => Child[]} */
  offers({ status, grade, number }) {
    const { moves } = this;
    if (this.replying) return [];
    const right = status === "playing" ? moves : moves.slice(0, -1);
    const solution = button("solution", t("puzzle.solution"), () => this.resume(right, true));
    if (status === "playing") return [solution];
    const more = this.at < this.last;
    const watch = (/** @type {string} */ text) =>
      more && button("watch", text, () => this.playTo(this.last));
    if (status === "loses" || status === "draws") {
      const retry = button("retry", t("puzzle.retry"), () => this.resume(right), { look: "gold" });
      return [retry, watch(t("puzzle.why")), solution];
    }
    const next = nextPuzzle(this.collection?.puzzles ?? [], grade, number);
    const nextLink = { class: "button gold", "data-key": "next" };
    return [
      status === "shown" && watch(t("puzzle.watch")),
      button("restart", t("puzzle.restart"), () => this.resume([])),
      link(
        next ? `./?puzzle=${next.number}` : "./?puzzles",
        nextLink,
        t(next ? "puzzle.next" : "puzzle.all"),
      ),
    ];
  }
}

customElements.define("koloda-puzzle", PuzzlePage);
