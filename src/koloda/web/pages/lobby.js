/** The table before its first deal. The same panels set up later deals from a sheet. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Value } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { gamePicture } from "../art/index.js";
import { folderOf, gamesInOrder } from "../games/registry.js";
import { h } from "../lib/dom.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { openSheet } from "../lib/sheet.js";
import { button, choice, panel, toggle } from "../lib/widgets.js";
import { invitePanel } from "./invite.js";
import { clockText, rulesInForce } from "./rules.js";
import { seatsPanel } from "./seating.js";

/** @param {TablePage} page */
function houseRules(page) {
  const { table, you } = page.state;
  const game = gameNamed(table.game);
  if (!you.can.includes("setup")) {
    return panel(t("web.house_rules"), rulesInForce(game, table.options, table));
  }
  /** @type {(field: string) => (value: unknown) => void} */
  const set = (field) => (value) => page.send({ type: "setup", [field]: value });
  /** @type {(key: "gentle" | "hints" | "strict", label: string, help: string) => HTMLElement} */
  const flag = (key, label, help) =>
    toggle({ key, label, help, value: Boolean(table[key]) }, set(key));
  const games = gamesInOrder().map(({ name, title }) => ({ value: name, text: title }));
  const options = game.options.map(({ name, label, help, values }) => {
    const value = table.options[name];
    const choose = (/** @type {Value} */ chosen) => set("options")({ [name]: chosen });
    return typeof value === "boolean"
      ? toggle({ key: name, label, help, value }, choose)
      : values.length > 1 && choice({ key: name, label, help, value, values }, choose);
  });
  const clocks = catalogue.clocks.map((value) => ({ value, text: clockText(value) }));
  const paces = catalogue.paces.map(({ name, text }) => ({ value: name, text }));
  return panel(
    t("web.house_rules"),
    choice({ key: "game", label: t("web.game"), value: table.game, values: games }, set("game")),
    folderOf(table.game).children && flag("gentle", t("web.gentle"), t("web.gentle.help")),
    ...options,
    flag("hints", t("web.coach.allow"), t("web.coach.allow.help")),
    choice({ key: "pace", label: t("web.pace"), value: table.pace, values: paces }, set("pace")),
    !table.gentle &&
      choice(
        {
          key: "clock",
          label: t("web.clock"),
          help: t("web.clock.help"),
          value: table.clock,
          values: clocks,
        },
        set("clock"),
      ),
    flag("strict", t("web.strict"), t("web.strict.help")),
  );
}

/**
 * The host's button to deal, or a guest's to say that they are ready.
 * @type {(page: TablePage) => Child}
 */
export function dealButton(page) {
  const { table, you } = page.state;
  if (table.status !== "lobby" && table.status !== "over") return null;
  const ready = you.seats.some((seat) => table.seats[seat].ready);
  if (!you.host && (ready || !you.can.includes("deal"))) {
    const name = table.seats.find((seat) => seat.host)?.name;
    return h(
      "p",
      { class: "aside" },
      name ? t("web.deal.waiting_for", { name }) : t("web.deal.waiting"),
    );
  }
  const open = table.seats.some((seat) => seat.kind === "open");
  const wording = !you.host
    ? "ready"
    : open
      ? "with_bots"
      : table.status === "over"
        ? "again"
        : "first";
  return button("deal", t(`web.deal.${wording}`), () => page.deal(), { look: "gold wide" });
}

/** @type {(page: TablePage) => Child[]} */
export function lobby(page) {
  const { table, you } = page.state;
  const { name, blurb } = gameNamed(table.game);
  const [invite, seats] = [invitePanel(page), seatsPanel(page)];
  return [
    h("div", { class: "game-intro" }, gamePicture(name), h("p", {}, blurb)),
    h(
      "div",
      { class: "columns" },
      h("div", {}, ...(you.host ? [invite, seats] : [seats, invite])),
      houseRules(page),
    ),
    h("div", { class: "deal-bar" }, dealButton(page)),
  ];
}

/** @param {TablePage} page */
export function openSetup(page) {
  page.fetchShare();
  openSheet("setup", () => ({
    title: t("web.setup"),
    body: [
      page.state.table.status !== "over" && h("p", { class: "aside" }, t("web.setup.later")),
      seatsPanel(page, () => openSetup(page)),
      invitePanel(page),
      houseRules(page),
    ],
    footer: [dealButton(page)],
  }));
}
