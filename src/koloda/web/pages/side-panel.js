/** What a wide screen has beside the table: the score, the memory aid and the log. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Dealt } from "../types.js" */
/** @import { Line } from "./table-log.js" */
import { loadMemory, memoryAid } from "../coach/memory.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/storage.js";
import { allowsMemoryAid } from "./coach-buttons.js";
import { scoreTable } from "./score.js";
import { logList } from "./table-log.js";

const LINES_SHOWN = 80;

/** It resolves once the panel can be drawn. */
export const loadSidePanel = loadMemory;

/**
 * Each folds away, as someone who counts the cards for themselves will want.
 * @type {(key: string, title: string, changed: () => void, content: () => Child[]) => HTMLElement}
 */
function section(key, title, changed, content) {
  const open = recall(`side.${key}`, /** @type {unknown} */ (true)) !== false;
  const onclick = () => {
    remember(`side.${key}`, !open);
    changed();
  };
  const fold = {
    type: "button",
    "aria-expanded": String(open),
    "data-key": `side-${key}`,
    onclick,
  };
  return h(
    "section",
    { class: `side-${key}`, "aria-label": title },
    h("h2", {}, h("button", fold, title, icon("next"))),
    ...(open ? content() : []),
  );
}

/** @type {(state: Dealt, log: Line[], changed: () => void) => Child[]} */
export function sidePanel(state, log, changed) {
  const { deal } = state;
  // A child has the whole screen for big cards.
  if (deal.gentle) return [];
  const { view } = deal;
  const lines = () =>
    h(
      "div",
      { class: "scrolls", tabindex: 0, role: "group", "aria-label": t("web.log") },
      logList(log.slice(-LINES_SHOWN), deal.seats),
    );
  return [
    section("score", t("web.score"), changed, () => [scoreTable(state)]),
    view &&
      allowsMemoryAid(deal) &&
      section("memory", t("web.coach.memory"), changed, () => memoryAid(deal, view)),
    section("log", t("web.log"), changed, () => [lines()]),
  ];
}
