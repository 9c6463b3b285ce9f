/** The list of who sits at the next deal. */

/** @import { Child } from "../lib/dom.js" */
/** @import { TableSeat } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { portrait } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { nameTag } from "../lib/names.js";
import { button, choice, panel } from "../lib/widgets.js";
import { levelName } from "./opponent-picker.js";
import { teamTag } from "./score.js";
import { levelsMatter, openSeat, seatName } from "./seat-sheet.js";
import { openSharing } from "./sitting.js";

/** @type {(seat: TableSeat, rated: boolean, game: string) => string} */
const seatFacts = (seat, rated, game) =>
  [
    seat.you && t("web.seat.you"),
    seat.host && t("web.seat.host"),
    seat.kind === "open" && t("web.seat.open.help"),
    seat.level &&
      t(rated ? "web.seat.bot" : "web.seat.any_bot", {
        level: levelName(seat.level, gameNamed(game)).toLowerCase(),
      }),
    seat.kind === "person" && !seat.present && t("web.seat.away"),
    seat.ready && t("web.seat.ready"),
  ]
    .filter(Boolean)
    .join(" · ");

/** One level for all the bots at once; or, where no level would play better, why there is none. */
function botsLevel(/** @type {TablePage} */ page) {
  const { table, you } = page.state;
  const bots = table.seats.flatMap(({ level }, seat) => (level ? [{ level, seat }] : []));
  if (!bots.length || !you.can.includes("setup")) return null;
  if (table.gentle) return h("p", { class: "aside" }, t("web.level.gentle"));
  if (!gameNamed(table.game).skill) return h("p", { class: "aside" }, t("web.level.chance"));
  const value = bots.every(({ level }) => level === bots[0].level) ? bots[0].level : "";
  const values = catalogue.levels.map(({ name, text }) => ({ value: name, text }));
  const setting = { key: "level", label: t("web.level"), help: t("web.level.help") };
  return choice({ ...setting, value, values }, (bot) =>
    Promise.all(bots.map(({ seat }) => page.send({ type: "seat", seat, bot }))),
  );
}

/** @type {WeakMap<TablePage, number>} The number of seats last asked for, until the answer comes. */
const asked = new WeakMap();

/** @param {TablePage} page */
function stepper(page) {
  const { game, seats } = page.state.table;
  const { least, most } = gameNamed(game).players;
  // Each team gains or loses one.
  const step = new Set(seats.map(({ team }) => team)).size;
  const people = seats.filter(({ kind }) => kind === "person").length;
  const count = asked.get(page) ?? seats.length;
  /** @param {number} players */
  const ask = async (players) => {
    asked.set(page, players);
    page.redraw();
    await page.send({ type: "setup", players });
    if (asked.get(page) === players) asked.delete(page);
    page.redraw();
  };
  /** @type {(sign: "plus" | "minus", to: number) => HTMLElement} */
  const resize = (sign, to) => {
    const control = iconButton(sign, t(`web.seats.${sign}`), () => void ask(to));
    control.toggleAttribute("data-repeats", true);
    control.disabled = to < Math.max(least, people) || to > Math.min(most, catalogue.limits.seats);
    return control;
  };
  return h(
    "div",
    { class: "stepper" },
    resize("minus", count - step),
    h("b", {}, String(count)),
    resize("plus", count + step),
  );
}

/** @type {(page: TablePage, back?: () => void, note?: Child) => HTMLElement} */
export function seatsPanel(page, back, note) {
  const { table, you } = page.state;
  const hosts = you.can.includes("setup");
  const rated = levelsMatter(page.state);
  const rows = table.seats.map((seat, at) =>
    h(
      "li",
      { class: seat.kind === "open" && "untaken" },
      portrait(seat, { rated }),
      h(
        "span",
        { class: "caption" },
        h("b", {}, nameTag(seatName(seat))),
        h("small", {}, teamTag(seat.team), h("span", {}, seatFacts(seat, rated, table.game))),
      ),
      (hosts || seat.person) &&
        iconButton(
          "next",
          t("web.seat.change", { number: at + 1 }),
          () => openSeat(page, at, back),
          `seat-${at}`,
        ),
    ),
  );
  return panel(
    t("web.players"),
    hosts && stepper(page),
    note,
    h("ol", { class: "roster" }, ...rows),
    botsLevel(page),
    table.onlookers > 0 &&
      h("p", { class: "aside" }, t("web.onlookers", { count: table.onlookers })),
    you.seats.length > 0 &&
      you.can.includes("sit") &&
      button("share-phone", t("web.share_phone"), () => openSharing(page, back), {
        look: "wide",
        icon: "plus",
      }),
  );
}
