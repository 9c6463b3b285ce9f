/** The list of puzzles: today's, and all of them by grade. */

/** @import { Attempt, Collection, Puzzle } from "./types.js" */
import { cardFace, suitMark } from "../art/index.js";
import { asHeld } from "../board/hand-order.js";
import { sceneOf } from "../board/scene.js";
import { layoutOf } from "../games/registry.js";
import { classes, fill, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { fetchAttempt, fetchCollection } from "./api.js";
import { link, Page } from "./page.js";
import { gradeBadge } from "./puzzle.js";
import { ratingPanel, themeList } from "./puzzle-facts.js";
import { nextPuzzle, solved } from "./solved-puzzles.js";

export class PuzzleListPage extends Page {
  look = "list-page";
  body = h("div", { class: "grades" });
  /** @type {Collection | undefined} */
  listed;
  /** @type {Attempt | undefined} */
  today;

  connectedCallback() {
    super.connectedCallback();
    // Another device's progress arrives after the page has been drawn.
    addEventListener("remembered", () => this.draw(), { signal: this.lifetime.signal });
  }

  async load() {
    const { signal } = this.lifetime;
    try {
      this.listed = await fetchCollection(signal);
      this.today = await fetchAttempt(String(this.listed.today), {}, signal);
    } catch (refusal) {
      return this.fail(refusal);
    }
    this.replaceChildren(this.bar, this.body);
    this.draw();
  }

  draw() {
    const { listed, today } = this;
    if (!listed || !today || this.lifetime.signal.aborted) return;
    const rising = [...listed.puzzles].sort((a, b) => a.difficulty - b.difficulty);
    const grades = [...new Set(rising.map(({ grade }) => grade))];
    this.setTitle(t("puzzle.all"));
    fill(
      this.body,
      todayPanel(today),
      ratingPanel(listed.puzzles),
      ...grades.map((grade) => gradePanel(listed.puzzles, grade)),
      h(
        "section",
        { class: "panel wide", "data-key": "themes" },
        h("h2", {}, t("puzzle.themes")),
        themeList(listed.puzzles, listed.themes),
      ),
      h("p", { class: "aside" }, t("puzzle.about")),
    );
  }
}

/** @param {Attempt} puzzle */
function todayPanel(puzzle) {
  const [{ view, hands }] = puzzle.frames;
  const [layout, scene] = [layoutOf(puzzle), sceneOf(view)];
  const [yours, theirs] = (hands ?? []).map((hand) =>
    h("div", { class: "fanned" }, ...asHeld(hand, layout, scene).map(cardFace)),
  );
  const done = solved()[puzzle.number];
  const suit = layout.trump?.(scene);
  const trump = suit && h("span", { class: "chip" }, suitMark(suit));
  return h(
    "section",
    { class: "panel today" },
    h("div", { class: "puzzle-preview", "aria-hidden": "true" }, theirs, yours, trump),
    h(
      "div",
      { class: "panel" },
      h("h2", { class: "heading-row" }, t("puzzle.today"), " ", gradeBadge(puzzle)),
      h("p", {}, t(done ? "puzzle.today.done" : "puzzle.today.help")),
      link(
        `./?puzzle=${puzzle.number}`,
        { class: classes("button", !done && "gold"), "data-key": "today" },
        t(done ? "puzzle.once_more" : "puzzle.solve"),
      ),
    ),
  );
}

/** @type {(puzzles: Puzzle[], grade: string) => HTMLElement} */
function gradePanel(puzzles, grade) {
  const done = solved();
  const all = puzzles.filter((puzzle) => puzzle.grade === grade);
  const count = all.filter(({ number }) => done[number]).length;
  const next = count < all.length && nextPuzzle(puzzles, (puzzle) => puzzle.grade === grade);
  const tally = t("puzzle.tally", { done: count, total: all.length });
  const cells = all.map(({ number }) => {
    const how = done[number];
    const label = how && `${number}: ${t(`puzzle.done.${how}`)}`;
    return h(
      "li",
      {},
      link(`./?puzzle=${number}`, { class: how, "aria-label": label }, `${number}`),
    );
  });
  const title = t(`puzzle.grades.${grade}`);
  const go = {
    class: "button",
    "data-key": `next-${grade}`,
    "aria-label": `${t("puzzle.solve")}: ${title}`,
  };
  return h(
    "section",
    { class: "panel", "data-key": grade },
    h(
      "div",
      { class: "heading-row" },
      h("h2", {}, title),
      next && link(`./?puzzle=${next.number}`, go, t("puzzle.solve")),
    ),
    h("progress", { max: all.length, value: count, "aria-label": title }),
    h("details", {}, h("summary", {}, tally), h("ul", { class: "numbers" }, ...cells)),
  );
}

customElements.define("koloda-puzzles", PuzzleListPage);
