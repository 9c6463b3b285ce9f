/** "Find the better move": mistakes from real games, set one after another as puzzles. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Frame } from "../study/types.js" */
/** @import { Deal, Layout } from "../types.js" */
/** @import { Retry, Task } from "./types.js" */
import { emblem } from "../art/index.js";
import { localState } from "../board/local-state.js";
import { rulesLine } from "../club/finding/rules-line.js";
import { memoryAid } from "../coach/memory.js";
import { layoutOf } from "../games/registry.js";
import { cardIn, moveName, respell } from "../lib/cards.js";
import { fill, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, sentence } from "../lib/notice.js";
import { openSheet } from "../lib/sheet.js";
import { sound } from "../lib/sound.js";
import { button } from "../lib/widgets.js";
import { cameFrom } from "../pages/coach-buttons.js";
import { FrameBoard } from "../study/frame-board.js";
import { keptFile } from "../study/kept-file.js";
import { link, Page } from "../study/page.js";
import { fetchMistakes, fetchRetry } from "./api.js";
import { findings } from "./findings.js";
import { comesBackIn, noteAnswer, schedule, tasksOf, withdraw } from "./schedule.js";

const AT_A_SITTING = 10;
const FROM_A_DEAL = 5;

/** @param {Task} task */
const nameOf = ({ source, number }) => `${typeof source === "string" ? source : "file"}.${number}`;

/** @param {string} text */
const stopped = (text) => text.replace(/[.!]?$/, (end) => end || ".");

/** @type {(deal: Deal) => Layout} A table lets a cover wait for its turn, but a try is one move. */
function oneMoveAtATime(deal) {
  const layout = layoutOf(deal);
  /** @type {Layout["aims"]} */
  const aims = (view) => {
    const legal = layout.aims?.(view).filter(({ move }) => view.legal_moves.includes(move)) ?? [];
    return legal.filter(({ to }) => to === legal[0].to);
  };
  return { ...layout, aims };
}

/** A sitting mixes games, and a house rule can change the best move. */
function rulesOf(/** @type {Retry} */ { game, frame: { view } }) {
  const changed = gameNamed(game)
    .options.filter((option) => view.options[option.name] !== option.default)
    .map(({ name }) => [name, view.options[name]]);
  return rulesLine(game, Object.fromEntries(changed), view.players).join(" · ");
}

/** @type {(retry: Retry, move: string) => string} In the words of its button. */
const wordFor = (retry, move) =>
  moveName(layoutOf(retry).wording?.(move, retry.frame.view) ?? move);

export class BetterMovePage extends Page {
  look = "study puzzle better-move";
  /** @type {Task[] | undefined} */
  tasks;
  at = 0;
  /** @type {Retry | undefined} The position, with the verdict on the last try. */
  retry;
  /** @type {Frame | undefined} */
  frame;
  tried = "";
  /** Whether the answer was asked for. */
  shown = false;
  /** Counts the requests, so that only the last one's answer is taken. */
  turn = 0;

  position = new FrameBoard((moves) => this.attempt(moves[0]), oneMoveAtATime);
  note = h("section", { class: "panel note", tabindex: -1 });
  side = h("div", { class: "aside-column" }, this.note);

  /** @param {URLSearchParams} query */
  constructor(query) {
    super();
    this.query = query;
    this.named = query.get("better") ?? "";
    if (this.named && this.named === cameFrom.deal) this.table = cameFrom.table;
  }

  get task() {
    return /** @type {Task[]} */ (this.tasks)[this.at];
  }

  get found() {
    return ["best", "good"].includes(this.retry?.verdict?.grade ?? "");
  }

  /** @returns {Promise<Task[]>} */
  async chosenTasks() {
    const { named, query } = this;
    if (named) {
      const source = named === "file" ? keptFile() : named;
      if (!source) return [];
      const seat = Number(query.get("seat") ?? 0);
      const waiting = { class: "message-page loading", role: "status" };
      this.replaceChildren(h("p", waiting, t("web.train.reviewing")));
      const { mistakes } = await fetchMistakes(source, seat, this.lifetime.signal);
      return tasksOf(source, mistakes).slice(0, FROM_A_DEAL);
    }
    if (query.has("habit")) {
      const examples = Object.entries(findings()).flatMap(([deal, { game, mistakes }]) => {
        const own = mistakes.filter(({ habit }) => habit === query.get("habit"));
        return game === query.get("game") ? tasksOf(deal, own) : [];
      });
      return examples.sort((a, b) => b.loss - a.loss).slice(0, AT_A_SITTING);
    }
    const { due, fresh, begun } = schedule(findings());
    // After a miss it is no longer due, but a reload should come back to it.
    const open = begun.filter((task) => nameOf(task) === query.get("at") && !due.includes(task));
    return [...open, ...due, ...fresh].slice(0, AT_A_SITTING);
  }

  async load() {
    try {
      if (!this.tasks) {
        this.tasks = await this.chosenTasks();
        this.at = Math.max(0, this.tasks.map(nameOf).indexOf(this.query.get("at") ?? ""));
      }
      await this.open(this.at, this.tried);
    } catch (refusal) {
      this.fail(refusal);
    }
  }

  /** @type {(at: number, tried?: string) => Promise<void>} */
  async open(at, tried = "") {
    const [tasks, turn] = [this.tasks ?? [], ++this.turn];
    const { signal } = this.lifetime;
    if (!tasks[at]) return this.nothingToDo();
    const retry = await fetchRetry(tasks[at], tried, signal).catch((refusal) => {
      if (refusal.code !== "not_found") throw refusal;
    });
    if (turn !== this.turn || signal.aborted) return;
    if (!retry) {
      withdraw(tasks.splice(at, 1)[0]);
      return this.open(at);
    }
    // A board that is given a position of another game would try to play on from the last.
    if (!tried) this.position = new FrameBoard(this.position.tapped, oneMoveAtATime);
    Object.assign(this, { at, retry, tried, shown: this.shown && Boolean(tried) });
    const { frame, played } = retry;
    const headline = t("web.train.in_the_game", { move: wordFor(retry, played) });
    const closed = { ...frame, headline, view: { ...frame.view, legal_moves: [] } };
    this.frame = this.found ? closed : frame;
    if (!this.position.node.isConnected)
      this.replaceChildren(this.bar, this.position.node, this.side);
    this.query.set("at", nameOf(this.task));
    history.replaceState(history.state, "", `./?${this.query}`.replace(/=(?=&)/, ""));
    this.draw();
  }

  /** @param {string} move */
  async attempt(move) {
    if (this.found) throw new Error(t("web.train.answered"));
    const { task } = this;
    // Each try counts, so one that is sent cannot be overtaken by a second.
    if (this.ariaBusy) throw new Error(t("web.train.weighing"));
    this.ariaBusy = "true";
    try {
      await this.open(this.at, move);
    } finally {
      this.ariaBusy = null;
    }
    if (this.tried !== move || this.task !== task) return;
    if (this.retry?.verdict?.grade !== "unproved") noteAnswer(task, this.found && !this.shown);
    if (!this.shown) sound(this.found ? "win" : "refuse");
    this.draw();
    announce(this.words().join(" "));
  }

  async reveal() {
    if (this.ariaBusy) return;
    this.shown = true;
    await this.attempt(this.task.best).catch((refusal) => this.fail(refusal));
    this.shown = this.found;
  }

  async next() {
    await this.open(this.at + 1).catch((refusal) => this.fail(refusal));
    this.position.board.focus("playable");
    announce(this.words().join(" "));
  }

  nothingToDo() {
    const why = this.named === "file" && !keptFile() ? "file" : this.named ? "deal" : "due";
    this.retry = undefined;
    document.title = `${t("web.study.better")} · ${t("web.title")}`;
    this.replaceChildren(
      h(
        "div",
        { class: "message-page" },
        emblem("logo"),
        h("h1", {}, t(`web.train.nothing.${why}`)),
        link("./?train", { class: "button gold", "data-key": "finish" }, t("web.study.train")),
        link("./", { class: "button" }, t("web.home")),
      ),
    );
  }

  draw() {
    const { retry, frame, tasks, tried, found } = this;
    if (!retry || !frame || !tasks || !this.isConnected) return;
    this.setTitle(
      t("web.train.title"),
      iconButton("eye", t("web.coach.memory"), () => this.openMemory(), "memory"),
    );
    const marks = found
      ? { [cardIn(retry.played) ?? ""]: "played", [cardIn(tried) ?? ""]: "better" }
      : retry.verdict?.grade !== "unproved" && { [cardIn(tried) ?? ""]: "played" };
    this.position.show(retry, frame, marks || {});
    const focused = this.note.contains(document.activeElement);
    const [title, ...text] = this.words();
    const place = t("web.train.place", { at: this.at + 1, total: tasks.length });
    this.note.dataset.status = found && !this.shown ? "solved" : "";
    fill(
      this.note,
      h(
        "h2",
        { class: "heading-row" },
        h("span", {}, title),
        " ",
        h("span", { class: "grade" }, place),
      ),
      h("p", {}, respell(text.join(" "))),
      h("p", { class: "aside" }, found ? this.comingBack() : rulesOf(retry)),
      h("div", { class: "note-buttons" }, ...this.offers(tasks.length)),
    );
    if (focused && !this.note.contains(document.activeElement)) this.note.focus();
  }

  /** @returns {string[]} a title, and sentences */
  words() {
    const { retry, task } = this;
    if (!retry?.verdict) {
      const count = Math.max(1, Math.round(task.loss * 100));
      return [t("web.train.find"), t("web.train.task", { count })];
    }
    const { grade, exact, then, reason } = retry.verdict;
    const more = grade === "best" ? then.filter(cardIn) : [];
    const best = [task.best, ...more].map((move) => wordFor(retry, move)).join(" ");
    const moves = { move: wordFor(retry, this.tried), best };
    const why = reason ? [stopped(sentence(reason))] : [];
    if (this.shown && this.found)
      return [t("web.train.shown"), t("web.train.shown.help", moves), ...why];
    const proved = exact ? [stopped(t("study.exact"))] : [];
    return [
      t(`web.train.grade.${grade}`),
      t(`web.train.grade.${grade}.help`, moves),
      ...proved,
      ...(grade === "best" ? why : []),
    ];
  }

  comingBack() {
    const count = comesBackIn(this.task);
    if (typeof this.task.source !== "string") return t("web.train.back.file");
    if (count === Infinity) return t("web.train.back.never");
    return count > 1 ? t("web.train.back.days", { count }) : t("web.train.back.tomorrow");
  }

  /** @type {(total: number) => Child[]} */
  offers(total) {
    if (!this.found) return [button("solution", t("web.train.show"), () => this.reveal())];
    const { source, number } = this.task;
    const deal = typeof source === "string" ? source : "file";
    const inReview = `./?review=${deal}&seat=${this.frame?.view.seat}&mistake=${number}`;
    return [
      link(inReview, { class: "button", "data-key": "in-review" }, t("web.train.in_review")),
      this.at + 1 < total
        ? button("next", t("web.train.next"), () => this.next(), { look: "gold" })
        : link("./?train", { class: "button gold", "data-key": "finish" }, t("web.train.finish")),
    ];
  }

  /** The player had seen the play so far, and here comes to the position without it. */
  openMemory() {
    openSheet("memory", () => {
      const { game, names, teams, absent, frame } = /** @type {Retry} */ (this.retry);
      const { deal } = localState({ id: "retry", game, names, teams, absent, view: frame.view });
      return { title: t("web.coach.memory"), body: memoryAid(deal, frame.view) };
    });
  }
}

customElements.define("koloda-better-move", BetterMovePage);
