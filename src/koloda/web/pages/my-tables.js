/** "My tables": the way back to each, and the way to be rid of one. */

/** @import { Listed } from "../types.js" */
/** @import { TableList } from "./table-list.js" */
import { gamePicture } from "../art/index.js";
import { classes, h, range } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { announce, notify } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { closeSheet, dismissSheet, openSheet } from "../lib/sheet.js";
import { button, follow, link } from "../lib/widgets.js";
import { host } from "../net/host.js";
import { studyLinks } from "./coach-buttons.js";

const AT_FIRST = 2;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const AGES = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} updated */
function age(updated) {
  const seconds = Date.now() / 1000 - updated;
  const [unit, size] = AGES.find(([, least]) => seconds >= least) ?? ["second", Infinity];
  const format = new Intl.RelativeTimeFormat(settings.lang, { numeric: "auto", style: "short" });
  return format.format(-Math.floor(seconds / size), unit);
}

/** @param {Listed} table */
const titleOf = ({ game, title }) => gameNamed(game)?.title ?? title;

/** @param {Listed} table */
const whoIsAt = ({ names }) => names.flatMap((name, at) => [at > 0 && ", ", h("bdi", {}, name)]);

/** @type {(list: TableList, table: Listed) => void} */
function askToRemove(list, asked) {
  const remove = async () => {
    try {
      await list.remove(asked.id);
    } catch (refusal) {
      return notify(/** @type {Error} */ (refusal).message);
    }
    closeSheet("remove-table");
    announce(t("web.tables.removed"));
    /** @type {HTMLElement | null} */ (
      document.querySelector(".my-tables h2") ?? document.querySelector(".masthead h1")
    )?.focus({ preventScroll: true });
  };
  openSheet("remove-table", () => {
    const table = list.tables?.find(({ id }) => id === asked.id) ?? asked;
    const hand = table.contest ? "contest" : "hand";
    const loss = table.has_hand ? hand : table.has_seat ? "seat" : "host";
    return {
      title: t("web.tables.remove.ask"),
      body: [
        h("p", {}, h("b", {}, titleOf(table)), ": ", ...whoIsAt(table)),
        h("p", {}, t(`web.tables.remove.${loss}`)),
      ],
      footer: [
        button("keep", t("web.tables.keep"), dismissSheet, { look: "wide" }),
        button("remove", t("web.tables.remove"), remove, { look: "red wide" }),
      ],
    };
  });
}

/** Every row is as tall as any other, so that the end of a deal moves nothing. */
function row(/** @type {TableList} */ list, /** @type {Listed} */ table) {
  const { id, game, status, your_turn, updated, last } = table;
  const resting = status === "lobby" || status === "over";
  const standing = your_turn ? "your_turn" : resting ? status : "playing";
  const address = host.table(id);
  const back = link(address, t("web.tables.back"), "play");
  back.classList.toggle("gold", your_turn);
  return h(
    "li",
    { class: classes("paper", your_turn && "urgent"), "data-key": `table-${id}` },
    h(
      "a",
      { href: address, "data-key": `open-${id}`, onclick: follow(address) },
      gamePicture(game),
      h("b", {}, titleOf(table)),
      h("small", { class: "age" }, age(updated)),
      h(
        "small",
        { class: "table-status" },
        h("b", {}, t(`web.tables.${standing}`)),
        " · ",
        ...whoIsAt(table),
      ),
    ),
    h(
      "div",
      { class: "table-actions" },
      last ? studyLinks(last.id, last.game, last.seats) : back,
      iconButton(
        "close",
        t("web.tables.remove.named", { game: titleOf(table) }),
        () => askToRemove(list, table),
        `remove-${id}`,
      ),
    ),
  );
}

/** @type {(list: TableList, all: boolean, toggle: () => void) => HTMLElement | null} */
export function myTables(list, all, toggle) {
  const { tables, expected } = list;
  if (expected < 1) return null;
  const rows = tables
    ? tables.slice(0, all ? undefined : AT_FIRST).map((table) => row(list, table))
    : range(Math.min(expected, AT_FIRST)).map(() => h("li", { class: "paper awaited" }));
  const label = all ? t("web.tables.fewer") : t("web.tables.all", { total: expected });
  // A table that waits for the player may be among those that are folded away.
  const waiting = !all && tables?.slice(AT_FIRST).some(({ your_turn }) => your_turn);
  return h(
    "section",
    { class: "my-tables", "aria-busy": String(!tables) },
    h(
      "div",
      { class: "section-head" },
      h("h2", { tabindex: -1 }, t("web.tables")),
      tables &&
        expected > AT_FIRST &&
        button("more", label, toggle, { look: classes("quiet", waiting && "urgent") }),
    ),
    h("ul", {}, ...rows),
  );
}

/** A way straight to a table that waits for the player. */
export function yourTurnLink(/** @type {TableList} */ { tables }) {
  const table = tables?.find(({ your_turn }) => your_turn);
  if (!table) return null;
  const text = t("web.tables.your_turn");
  const address = host.table(table.id);
  const props = { class: "your-turn", "data-key": "your-turn", href: address };
  return h(
    "a",
    { ...props, "aria-label": `${text}: ${titleOf(table)}`, onclick: follow(address) },
    gamePicture(table.game),
    text,
  );
}
