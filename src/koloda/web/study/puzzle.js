/** One puzzle. The server judges each move, and answers with the most stubborn defence. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Attempt, Collection, Puzzle } from "./types.js" */
import { cardIn, isCard, respell } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { navigate } from "../lib/history.js";
import { t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, notify } from "../lib/notice.js";
import { reducedMotion } from "../lib/settings.js";
import { sound } from "../lib/sound.js";
import { button } from "../lib/widgets.js";
import { fetchAttempt, fetchCollection } from "./api.js";
import { FrameBoard } from "./frame-board.js";
import { MoveList } from "./move-list.js";
import { link, linkButton, Page } from "./page.js";
import { puzzleFacts, signed } from "./puzzle-facts.js";
import { moveText } from "./review-text.js";
import {
  nextPuzzle,
  noteSolved,
  noteTried,
  puzzleAtLevel,
  puzzleRating,
} from "./solved-puzzles.js";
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
  /** Whether the solve on show was the player's first try at this puzzle. */
  clean = false;
  /** Whether a wrong move has just been taken back. */
  retried = false;
  /** @type {string[]} Moves tapped and not yet judged. The first may be with the server. */
  pending = [];
  /** Settles when they have all been answered. */
  answered = Promise.resolve();
  judging = false;
  /** Whether the answer to a move is still being played out. */
  replying = false;
  /** Counts what the player has asked for, so that a line stops playing at the next request. */
  turn = 0;

  position = new FrameBoard((moves) => this.play(moves[0]));
  steps = h("div", { class: "step-bar" });
  note = h("section", { class: "panel note", tabindex: -1 });
  list = new MoveList((to) => this.looking && this.go(to));
  facts = h("section", { class: "panel puzzle-facts" });
  side = h("div", { class: "aside-column" }, this.note, this.facts, this.list.node);

  /** @param {URLSearchParams} query with no number, it is today's */
  constructor(query) {
    super();
    this.query = query;
    this.number = query.get("puzzle") ?? "";
    stepByKeys(this, this.lifetime.signal, () => this.looking);
    this.position.node.addEventListener("click", (event) => this.tappedEarly(event), true);
  }

  get failed() {
    return ["loses", "draws"].includes(this.attempt?.status ?? "");
  }

  /** The board takes no taps between bouts, so while the opponent answers they are taken here. */
  tappedEarly(/** @type {MouseEvent} */ event) {
    const { target } = event;
    const card = target instanceof Element && target.getAttribute("data-button");
    if (!this.replying || !card || !isCard(card)) return;
    event.stopPropagation();
    this.play(card).catch((refusal) => {
      sound("refuse");
      notify(refusal.message);
    });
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
      if (!this.looking) this.at = this.last;
      this.draw();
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
    for (const frame of attempt.frames) {
      // It would ask for a move that cannot be made.
      if (frame.view.turn === frame.view.seat && !frame.view.legal_moves.length)
        frame.headline = "";
    }
    Object.assign(this, { attempt, moves });
    return attempt;
  }

  /** A move that comes before the last one has been answered waits its turn. */
  async play(/** @type {string} */ move) {
    if (this.attempt?.status !== "playing") throw new Error(t("puzzle.only_looking"));
    const { pending } = this;
    if (pending.includes(move)) return;
    pending.push(move);
    this.draw();
    const judged = this.answered.then(() => (pending === this.pending ? this.judge(move) : null));
    this.answered = judged.then(
      (attempt) => (attempt ? this.reply(attempt) : undefined),
      () => {},
    );
    await judged;
  }

  /** @type {(move: string) => Promise<Attempt | null>} */
  async judge(move) {
    /** @type {Attempt | null} */
    let attempt = null;
    this.judging = true;
    this.draw();
    try {
      attempt = await this.fetch([...this.moves, move]);
    } finally {
      this.judging = false;
      this.pending.shift();
      // Those that wait were meant to follow a move that was right.
      if (attempt?.status !== "playing") this.pending = [];
      if (!attempt) this.draw();
    }
    return attempt;
  }

  /** @param {Attempt} attempt */
  async reply({ status, number }) {
    const { failed } = this;
    if (status === "solved") this.clean = noteSolved(number);
    if (failed) noteTried(number);
    Object.assign(this, { asked: this.at, replying: true, retried: false });
    if (!(await this.playTo(failed ? Math.min(this.at + 2, this.last) : this.last))) return;
    this.replying = false;
    if (status !== "playing") sound(failed ? "refuse" : "win");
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
      const hurried = reducedMotion.matches || this.pending.length > 0;
      const pause = this.at < to && !hurried ? BETWEEN_MOVES : 0;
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
      const retried = this.failed;
      this.pending = [];
      const attempt = await this.fetch(moves, solution);
      if (!attempt) return;
      if (solution) noteTried(attempt.number);
      Object.assign(this, { replying: false, retried });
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
    const wrong = this.failed && cardIn(this.moves.at(-1) ?? "");
    const waiting = this.replying ? this.pending.map((move) => [move, "chosen"]) : [];
    const marks = key
      ? { [key]: "better" }
      : wrong && at > asked
        ? { [wrong]: "played" }
        : Object.fromEntries(waiting);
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
    const over = this.looking && !this.failed;
    fill(this.facts, ...puzzleFacts(attempt, this.collection?.puzzles ?? [], over));
    if (focused && !this.note.contains(document.activeElement)) this.note.focus();
  }

  /** @returns {[string, string]} a title and a line */
  words() {
    const { attempt, moves, replying, at } = this;
    if (this.judging) return [t("puzzle.judging"), ""];
    if (!attempt || attempt.status === "playing") {
      if (this.retried) return [t("puzzle.retried"), t("puzzle.retried.help")];
      return moves.length
        ? [t("puzzle.right"), t("puzzle.right.help")]
        : [t("puzzle.task"), t("puzzle.task.help")];
    }
    const { status, frames, number } = attempt;
    if (status === "shown") {
      const next = frames[at + 1]?.events[0].text;
      return [t("puzzle.shown"), next ? t("puzzle.shown.next", { next }) : frames[at].headline];
    }
    if (status === "solved") {
      if (replying) return [t("puzzle.right"), t("puzzle.right.last")];
      if (!this.clean) return [t("puzzle.solved"), t("puzzle.solved.helped")];
      const { rating, changes } = puzzleRating(this.collection?.puzzles ?? []);
      const change = signed(changes.get(number) ?? 0);
      return [t("puzzle.solved"), t("puzzle.solved.clean", { rating, change })];
    }
    return [t("puzzle.wrong"), t(`puzzle.wrong.${status}`, { move: moveText(moves.at(-1) ?? "") })];
  }

  /** @type {(attempt: Attempt) => Child[]} */
  offers(attempt) {
    const [{ moves }, { status }] = [this, attempt];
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
    const next = this.following(attempt);
    const nextLink = { class: "button gold", "data-key": "next" };
    return [
      status === "shown" && watch(t("puzzle.watch")),
      button("restart", t("puzzle.restart"), () => this.resume([])),
      link(next ?? "./?puzzles", nextLink, t(next ? "puzzle.next" : "puzzle.all")),
    ];
  }

  /** The next puzzle's address: of the theme or at the level that was asked for, or of this grade. */
  following(/** @type {Puzzle} */ { grade, number }) {
    const [puzzles, theme] = [this.collection?.puzzles ?? [], this.query.get("theme")];
    /** @type {(wanted: (puzzle: Puzzle) => boolean) => Puzzle | undefined} */
    const next = (wanted) => nextPuzzle(puzzles, wanted, number);
    /** @type {(puzzle: Puzzle | undefined, more?: string) => string | undefined} */
    const address = (puzzle, more = "") => puzzle && `./?puzzle=${puzzle.number}${more}`;
    if (this.query.has("rated")) return address(puzzleAtLevel(puzzles), "&rated");
    if (!theme) return address(next((puzzle) => puzzle.grade === grade) ?? next(() => true));
    const themed = next(({ themes }) => themes.includes(theme));
    return address(themed, `&theme=${theme}`);
  }
}

customElements.define("koloda-puzzle", PuzzlePage);
