/** A player's puzzle rating, and a puzzle's themes, as the pages show them. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Puzzle } from "./types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { link } from "./page.js";
import { nextPuzzle, puzzleAtLevel, puzzleRating, solved } from "./solved-puzzles.js";

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @type {(puzzles: Puzzle[], ...more: Child[]) => HTMLElement} */
export function ratingPanel(puzzles, ...more) {
  const [{ rating, count, provisional }, next] = [puzzleRating(puzzles), puzzleAtLevel(puzzles)];
  const told = count ? t("puzzle.rating.from", { count }) : t("puzzle.rating.none");
  const go = { class: "button gold", "data-key": "at-level" };
  return h(
    "section",
    { class: "panel puzzle-rating" },
    h(
      "div",
      { class: "heading-row" },
      h("h2", {}, t("puzzle.rating")),
      count > 0 && h("b", { class: "points", "data-key": "rating" }, String(rating)),
    ),
    h("p", {}, told, count > 0 && provisional && ` ${t("puzzle.rating.provisional")}`),
    h(
      "div",
      { class: "note-buttons" },
      next && link(`./?puzzle=${next.number}&rated`, go, t("puzzle.at_level")),
      ...more,
    ),
  );
}

/** @param {string} theme */
const caption = (theme) =>
  h(
    "span",
    { class: "caption" },
    h("b", {}, t(`puzzle.theme.${theme}`)),
    h("small", {}, t(`puzzle.theme.${theme}.help`)),
  );

/** @type {(puzzles: Puzzle[], themes: string[], after?: number) => HTMLElement} */
export function themeList(puzzles, themes, after = 0) {
  const done = solved();
  const rows = themes.map((theme) => {
    const has = (/** @type {Puzzle} */ puzzle) => puzzle.themes.includes(theme);
    const all = puzzles.filter(has);
    const { number } = nextPuzzle(puzzles, has, after) ?? all[0];
    const tally = `${all.filter((puzzle) => done[puzzle.number]).length} / ${all.length}`;
    const address = `./?puzzle=${number}&theme=${theme}`;
    const row = link(address, { "data-key": theme }, caption(theme), h("small", {}, tally));
    return h("li", {}, row);
  });
  return h("ul", { class: "link-rows" }, ...rows);
}

/**
 * The themes would give the answer away, so they wait until the puzzle is `over`.
 * @type {(puzzle: Puzzle, puzzles: Puzzle[], over: boolean) => Child[]}
 */
export function puzzleFacts({ number, rating, themes }, puzzles, over) {
  const own = puzzleRating(puzzles);
  const change = own.changes.get(number);
  /** @type {(name: string, value: string) => HTMLElement} */
  const row = (name, value) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return [
    h(
      "dl",
      { class: "facts" },
      row(t("puzzle.rating.own"), String(own.rating)),
      row(t("puzzle.rating.puzzle"), String(rating)),
      change !== undefined && row(t("puzzle.rating.change"), signed(change)),
    ),
    change !== undefined && !over && h("p", { class: "aside" }, t("puzzle.rating.once")),
    over && h("h2", {}, t("puzzle.themes")),
    over && themeList(puzzles, themes, number),
  ];
}
