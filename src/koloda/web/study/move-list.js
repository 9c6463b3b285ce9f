/** The list of a game's moves. It is one tab stop; the arrow keys step from anywhere. */

/** @import { FrameBatch, Review } from "./types.js" */
import { emblem } from "../art/index.js";
import { layoutOf } from "../games/registry.js";
import { respell } from "../lib/cards.js";
import { classes, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { withNames } from "../lib/names.js";
import { cost, severity } from "./review-text.js";

/** @typedef {Pick<FrameBatch, "game" | "first" | "frames"> & {names?: string[]}} Strip */

export class MoveList {
  title = h("h2");
  list = h("ol", { class: "moves" });
  node = h("section", { class: "panel" }, this.title, this.list);
  /** @type {unknown[]} */
  drawn = [];

  /** @param {(to: number, judging: boolean) => void} go */
  constructor(go) {
    this.go = go;
  }

  /** @type {(batch: Strip, at: number, review?: Review) => void} `at` is the move spoken of. */
  show(batch, at, review) {
    const node = this.list;
    this.title.textContent = t("study.moves");
    const focused = node.contains(document.activeElement);
    const wanted = [
      batch.frames[0],
      batch.frames.length,
      review,
      document.documentElement.dataset.indices,
    ];
    if (wanted.some((part, index) => part !== this.drawn[index])) {
      node.replaceChildren(...batch.frames.map((_, index) => this.item(batch, index, review)));
    }
    this.drawn = wanted;
    const current = (node.children[at - batch.first] ?? node.lastElementChild)?.querySelector(
      "button",
    );
    if (!current) return;
    for (const old of node.querySelectorAll("[aria-current]")) {
      old.removeAttribute("aria-current");
      old.setAttribute("tabindex", "-1");
    }
    // A verdict may be on the first move of the next batch.
    current.setAttribute(
      "aria-current",
      at - batch.first < node.children.length ? "step" : "false",
    );
    current.tabIndex = 0;
    if (focused) current.focus({ preventScroll: true });
    // Not scrollIntoView, which would take the board off the screen.
    const { offsetTop: top, offsetHeight: height } = current;
    node.scrollTop = Math.max(
      Math.min(node.scrollTop, top - height),
      top + 2 * height - node.clientHeight,
    );
  }

  /** @type {(batch: Strip, index: number, review?: Review) => HTMLElement} */
  item({ game, frames, first, names = [] }, index, review) {
    const number = first + index;
    const note = review?.notes[number - 1];
    const slip = note?.loss ? note : undefined;
    const text = number ? respell(frames[index].events[0]?.text ?? "") : t("study.start");
    const byBot = frames[index].events.some(({ by_bot }) => by_bot);
    const styles = layoutOf({ game }).events;
    const opens = frames[index - 1]?.events.some(({ kind }) => styles?.[kind]?.startsRound);
    const onclick = () => this.go(slip ? number - 1 : number, Boolean(slip));
    return h(
      "li",
      { class: classes(opens && "round-start", byBot && "by-bot") },
      h(
        "button",
        { type: "button", tabindex: -1, "data-move": number, onclick },
        h("small", {}, number ? String(number) : ""),
        byBot && emblem("bot"),
        h(
          "span",
          {},
          ...withNames(
            text,
            names.map((name) => ({ name })),
          ),
        ),
        slip && h("b", { class: `cost ${severity(slip)}` }, cost(slip)),
      ),
    );
  }
}
