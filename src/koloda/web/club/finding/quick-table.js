/** What a quick game's table has in place of a host: a rematch that all ask for, or a new opponent. */

/** @import { Action } from "../../board/types.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { TablePage } from "../../pages/table.js" */
/** @import { State } from "../../types.js" */
import { emblem } from "../../art/index.js";
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { t } from "../../lib/i18n.js";
import { withNames } from "../../lib/names.js";
import { clearNews } from "../../lib/notice.js";
import { sound } from "../../lib/sound.js";
import { button } from "../../lib/widgets.js";
import { apiDelete } from "../../net/api.js";
import { namedOptions } from "./rules-line.js";
import { openSeek } from "./seek-sheet.js";

/** @param {State} state */
const company = ({ table }) => (table.seats.length > 2 ? "many" : "one");

/**
 * The seat is given up, so that nobody waits for a rematch.
 * @type {(page: TablePage, note?: string) => void}
 */
function seekAnother(page, note) {
  const { id, game, options } = page.state.table;
  page.link.close();
  apiDelete(`tables/${id}`).catch(() => {});
  const wanted = { game, options: namedOptions(game, options), avoid: [...page.met.keys()] };
  openSeek(wanted, { note, back: () => navigate("./") });
}

/** @param {State} state */
function rematch(state) {
  const { table, you } = state;
  const others = table.seats.filter((seat) => !seat.you);
  const [asker, away] = [others.find((s) => s.ready), others.find((s) => !s.present)];
  const asked = table.seats.some((seat) => seat.you && seat.ready);
  if (!you.can.includes("deal")) return { text: t(`web.rematch.gone.${company(state)}`) };
  if (away) return { text: t("web.away", { name: away.name }) };
  if (asked) return { text: t("web.rematch.asked") };
  return { text: asker && t("web.rematch.offered", { name: asker.name }), label: t("web.rematch") };
}

/** @param {TablePage} page */
function choices(page) {
  const { label } = rematch(page.state);
  /** @type {Action} */
  const another = {
    key: "new-opponent",
    text: t(`web.seek.another.${company(page.state)}`),
    look: label ? undefined : "gold",
    act: () => seekAnother(page),
  };
  /** @type {Action} */
  const again = {
    key: "deal",
    text: label ?? "",
    look: "gold",
    act: () => page.send({ type: "deal" }),
  };
  return label ? [another, again] : [another];
}

/** @type {(page: TablePage) => Child[]} For the foot of a sheet. */
export function rematchControls(page) {
  const { table, you } = page.state;
  if (table.status !== "over" || !you.seats.length) return [];
  const { text } = rematch(page.state);
  return [
    text &&
      h("div", { class: "waiting-line held-up" }, h("p", {}, ...withNames(text, table.seats))),
    ...choices(page).map(({ key, text, look, act }) => button(key, text, act, { look })),
  ];
}

/** @type {(page: TablePage) => Action[]} The board has room for one. */
export const afterTheDeal = (page) => (page.state.you.seats.length ? choices(page).slice(-1) : []);

/** @type {(page: TablePage) => Child[]} In place of a lobby. */
export const calledOff = (page) => [
  h(
    "div",
    { class: "called-off paper" },
    emblem("cap"),
    h("h2", {}, t("web.called_off")),
    h("p", {}, t("web.called_off.why")),
    button("new-opponent", t("web.seek.again"), () => seekAnother(page), { look: "gold" }),
  ),
];

/** @type {(page: TablePage, before?: State) => void} Acts on what has just changed. */
export function follow(page, before) {
  const { table, deal, you } = page.state;
  if (!before || !you.seats.length) return;
  if (before.deal && !deal && !document.hidden) {
    clearNews();
    seekAnother(page, t(`web.called_off.${company(page.state)}`));
    return;
  }
  for (const [at, { ready, you, name }] of table.seats.entries()) {
    if (!ready || you || before.table.seats[at].ready) continue;
    sound("talk");
    page.tell(t("web.rematch.offered", { name }));
  }
}
