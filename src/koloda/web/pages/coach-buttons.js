/** The ways in to the coach from a table. Its code, styles and phrases come when first wanted. */

/** @import { Action } from "../board/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Deal } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { folderOf, layoutOf } from "../games/registry.js";
import { h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, notify } from "../lib/notice.js";
import { link } from "../lib/widgets.js";

/** The table that was last left for a replay or a review, and that page's deal. */
export const cameFrom = { table: "", deal: "" };

const offline = () => notify(t("web.offline"));

/** @type {(page: TablePage, deal: Deal) => Action[]} */
export function hintButton(page, { hints, gentle, game, seat, asked }) {
  if (!hints || gentle || !gameNamed(game).skill || !asked.includes(seat ?? -1)) return [];
  const act = () => import("../coach/hint.js").then(({ ask }) => ask(page)).catch(offline);
  return [{ key: "hint", text: t("web.coach.hint"), icon: "bulb", act }];
}

/** @param {Deal} deal */
export const allowsMemoryAid = (deal) =>
  deal.hints && !deal.gentle && !deal.outcome && Boolean(layoutOf(deal).order);

/** @type {(page: TablePage, deal: Deal) => Child[]} */
export function tools(page, deal) {
  if (deal.rated) return [h("small", { "data-key": "rated-deal" }, t("web.rated.mark"))];
  if (!allowsMemoryAid(deal)) return [];
  const company = deal.seats.filter(({ kind }) => kind === "person").length > 1;
  /** @type {(type: "take_back" | "redo", done: string) => Promise<void>} */
  const step = async (type, done) => {
    if (!(await page.inDeal({ type }))) return;
    announce(done);
    page.board.focus();
  };
  const undo = iconButton("undo", t("web.coach.take_back"), () =>
    step("take_back", t("web.coach.taken_back")),
  );
  const redo = iconButton("redo", t("web.coach.redo"), () => step("redo", t("web.coach.redone")));
  undo.disabled = !deal.can_take_back;
  redo.disabled = !deal.can_redo;
  const recall = () => import("../coach/memory.js").then(({ open }) => open(page)).catch(offline);
  return [
    company && h("small", {}, t("web.coach.on")),
    ...(!company && deal.yours.length > 0 && gameNamed(deal.game).skill ? [undo, redo] : []),
    iconButton("eye", t("web.coach.memory"), recall, "memory"),
  ];
}

/** @param {string} game */
export const parentsLink = (game) =>
  folderOf(game).children?.parents && link(`./?parents=${game}`, t("web.parents"), "graph");

/** @type {(id: string, game: string, seats: number[], training?: boolean) => HTMLElement} */
export function studyLinks(id, game, [seat], training = false) {
  const query = seat === undefined ? id : `${id}&seat=${seat}`;
  return h(
    "div",
    { class: "after-game" },
    gameNamed(game).skill && link(`./?review=${query}`, t("web.study.review"), "graph"),
    link(`./?replay=${query}`, t("web.study.replay"), "replay"),
    training &&
      seat !== undefined &&
      gameNamed(game).skill &&
      link(`./?better=${query}`, t("web.study.better"), "target"),
  );
}
