/** Who sits at the next deal, and the host's say over each seat. */

/** @import { TableSeat } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { portrait } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { changeSettings, settings } from "../lib/settings.js";
import { dismissSheet, openSheet } from "../lib/sheet.js";
import { button, choice, menuItem, nameForm, panel } from "../lib/widgets.js";

/** @param {TableSeat} seat */
export const seatName = ({ kind, name }) => (kind === "open" ? t("web.seat.open") : name);

const levels = () => catalogue.levels.map(({ name, text }) => ({ value: name, text }));

/** @type {(seat: TableSeat, skill: boolean) => string} */
function seatFacts(seat, skill) {
  const level = levels().find(({ value }) => value === seat.level)?.text ?? "";
  return [
    seat.you && t("web.seat.you"),
    seat.host && t("web.seat.host"),
    seat.kind === "open" && t("web.seat.open.help"),
    seat.kind === "bot" &&
      t(skill ? "web.seat.bot" : "web.seat.any_bot", { level: level.toLowerCase() }),
    seat.kind === "person" && !seat.present && t("web.seat.away"),
    seat.ready && t("web.seat.ready"),
    seat.team !== null && t("web.seat.team", { number: seat.team + 1 }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Sits down, or renames the seat of someone who has not given a name yet. */
export function introduction(/** @type {TablePage} */ page, done = () => {}) {
  const { you } = page.state;
  const seated = you.seats.length > 0;
  if (seated ? settings.name : !you.can.includes("sit")) return null;
  const form = {
    key: "name",
    label: t("web.name"),
    value: settings.name,
    action: t(seated ? "web.save" : "web.sit"),
  };
  return nameForm(form, async (name) => {
    if (!(await page.send({ type: seated ? "rename" : "sit", name }))) return;
    changeSettings({ name });
    done();
  });
}

/** One level for all the bots at once; or, where no level would play better, why there is none. */
function botsLevel(/** @type {TablePage} */ page) {
  const { table, you } = page.state;
  const bots = table.seats.flatMap(({ level }, seat) => (level ? [{ level, seat }] : []));
  if (!bots.length || !you.can.includes("setup")) return null;
  if (table.gentle) return h("p", { class: "aside" }, t("web.level.gentle"));
  if (!gameNamed(table.game).skill) return h("p", { class: "aside" }, t("web.level.chance"));
  const value = bots.every(({ level }) => level === bots[0].level) ? bots[0].level : "";
  const setting = { key: "level", label: t("web.level"), help: t("web.level.help") };
  return choice({ ...setting, value, values: levels() }, (bot) => {
    for (const { seat } of bots) page.send({ type: "seat", seat, bot });
  });
}

/** @type {(page: TablePage, back?: () => void) => HTMLElement} */
export function seatsPanel(page, back) {
  const { table, you } = page.state;
  const hosts = you.can.includes("setup");
  const { skill, players: range } = gameNamed(table.game);
  const { least, most } = range;
  const players = table.seats.length;
  /** @type {(sign: "plus" | "minus", to: number) => HTMLElement} */
  const resize = (sign, to) => {
    const control = iconButton(sign, t(`web.seats.${sign}`), () =>
      page.send({ type: "setup", players: to }),
    );
    control.disabled = to < least || to > Math.min(most, catalogue.limits.seats);
    control.toggleAttribute("data-repeats", true);
    return control;
  };
  const rows = table.seats.map((seat, at) =>
    h(
      "li",
      {},
      portrait(seat),
      h(
        "span",
        { class: "caption" },
        h("b", {}, seatName(seat)),
        h("small", {}, seatFacts(seat, skill && !table.gentle)),
      ),
      (hosts || seat.you) &&
        iconButton(
          "settings",
          t("web.seat.change", { number: at + 1 }),
          () => openSeat(page, at, back),
          `seat-${at}`,
        ),
    ),
  );
  const step = table.options.teams ? 2 : 1;
  return panel(
    t("web.players"),
    hosts &&
      h(
        "div",
        { class: "stepper" },
        resize("minus", players - step),
        h("b", {}, String(players)),
        resize("plus", players + step),
      ),
    introduction(page),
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
    you.can.includes("claim_host") &&
      button("claim", t("web.claim_host"), () => page.send({ type: "claim_host" }), {
        look: "wide",
      }),
  );
}

/** @type {(page: TablePage, back?: () => void) => void} */
function openSharing(page, back) {
  /** @param {string} name */
  const sit = async (name) => (await page.send({ type: "sit", name })) && dismissSheet();
  const form = {
    key: "guest",
    label: t("web.name.theirs"),
    value: "",
    action: t("web.share_phone.add"),
  };
  const body = () => [h("p", {}, t("web.share_phone.help")), nameForm(form, sit)];
  openSheet("sharing", () => ({ title: t("web.share_phone"), body: body() }), back);
}

/** @type {(page: TablePage, at: number, back?: () => void) => void} */
function openSeat(page, at, back) {
  /** @param {import("../net/link.js").Message} message */
  const order = async (message) => {
    const done = await page.send({ ...message, seat: at });
    if (done) dismissSheet();
    return done;
  };
  /** @param {string} name */
  const rename = async (name) => {
    const first = page.state.you.seats[0] === at;
    if ((await order({ type: "rename", name })) && first) changeSettings({ name });
  };
  const drawing = () => {
    const { table, you } = page.state;
    const seat = table.seats[at];
    if (!seat) return { title: t("web.seat.open"), body: [] };
    const hosts = you.can.includes("setup");
    const values =
      gameNamed(table.game).skill && !table.gentle
        ? levels()
        : [{ value: seat.level ?? catalogue.default_level, text: t("web.seat.only_bot") }];
    const next = (at + 1) % table.seats.length;
    const body = [
      seat.you &&
        nameForm(
          { key: "rename", label: t("web.name"), value: seat.name, action: t("web.save") },
          rename,
        ),
      hosts &&
        !seat.you &&
        choice(
          { key: "bot", label: t("web.seat.give_bot"), value: seat.level ?? "", values },
          (bot) => order({ type: "seat", bot }),
        ),
      hosts &&
        !seat.you &&
        seat.kind !== "open" &&
        menuItem("free", "people", t("web.seat.free"), () => order({ type: "seat", bot: null })),
      hosts &&
        menuItem(
          "swap",
          "transfer",
          t("web.seat.swap", { name: seatName(table.seats[next]) }),
          () => order({ type: "swap_seats", other: next }),
        ),
      hosts &&
        seat.kind === "person" &&
        !seat.you &&
        menuItem("make-host", "cup", t("web.seat.make_host"), () => order({ type: "host" })),
      seat.you &&
        menuItem("stand-up", "leave", t("web.seat.stand_up"), () => order({ type: "leave" })),
    ];
    return { title: seatName(seat), body };
  };
  openSheet("one-seat", drawing, back);
}
