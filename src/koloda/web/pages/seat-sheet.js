/** One seat of the next deal: its owner's name, or the host's say over it. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Profile } from "../lib/profile.js" */
/** @import { Message } from "../net/link.js" */
/** @import { State, TableSeat } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { h } from "../lib/dom.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { withNames } from "../lib/names.js";
import { saveProfile } from "../lib/profile.js";
import { dismissSheet, openSheet } from "../lib/sheet.js";
import { button, menuItem } from "../lib/widgets.js";
import { askFirst } from "./confirm.js";
import { shunItem } from "./finding-buttons.js";
import { opponentPicker } from "./opponent-picker.js";
import { profileForm } from "./profile-form.js";

/** @param {TableSeat} seat */
export const seatName = ({ kind, name }) => (kind === "open" ? t("web.seat.open") : name);

/** Whether one level of bot plays better than another in the next deal. */
export const levelsMatter = (/** @type {State} */ { table }) =>
  gameNamed(table.game).skill && !table.gentle;

/** @type {(state: State, player: string | null) => boolean} Whether that person is still in the deal. */
export function holdsCards({ deal }, player) {
  const seat =
    deal?.seats.findIndex((seat) => seat.player === player && seat.kind === "person") ?? -1;
  return seat >= 0 && !deal?.outcome && !deal?.view?.out.flat().includes(seat);
}

/**
 * Takes a person's seat away, once it has been said what that will do.
 * @type {(page: TablePage, person: TableSeat, how: "free" | "give_bot" | "stand_up", message: Message, back?: () => void) => void}
 */
function unseat(page, person, how, message, back) {
  const { player, name } = person;
  const question = () => {
    const cards = holdsCards(page.state, player);
    const lines =
      // On a shared phone, "your cards" would not say whose.
      how === "stand_up" && page.state.you.seats.length < 2
        ? [
            cards && t(page.state.deal?.contest ? "web.leave.loss" : "web.unseat.own_cards"),
            t("web.unseat.own_score"),
          ]
        : [
            t("web.unseat.watches", { name }),
            cards && t("web.unseat.cards"),
            t("web.unseat.score"),
          ];
    const text = withNames(lines.filter(Boolean).join(" "), [person]);
    return { title: t(`web.seat.${how}.sure`), text, action: t(`web.seat.${how}.do`) };
  };
  const act = () => {
    // The seats may have changed while the question stood.
    const seat = page.state.table.seats.findIndex((seat) => seat.player === player);
    return seat >= 0 && page.send({ ...message, seat });
  };
  askFirst(question, act, { back });
}

/** @type {(page: TablePage, at: number) => Child[]} */
function botChoice(page, at) {
  const { table, deal } = page.state;
  const { character, level, player } = table.seats[at];
  const value = character !== null && level !== null ? { character, level } : null;
  const taken = table.seats.flatMap((seat) => seat.character ?? []);
  const playing = deal && !deal.outcome && deal.seats.some((seat) => seat.player === player);
  return [
    (playing || !value) &&
      h("p", { class: "aside" }, t(value ? "web.seat.bot_later" : "web.seat.pick_bot")),
    opponentPicker(
      { value, taken, rated: levelsMatter(page.state), game: gameNamed(table.game) },
      ({ character, level }) => page.send({ type: "seat", seat: at, bot: level, character }),
    ),
  ];
}

/** @type {(page: TablePage, at: number, back?: () => void) => void} */
export function openSeat(page, at, back) {
  /** @param {Message} message */
  const order = async (message) => {
    const done = await page.send({ ...message, seat: at });
    if (done) dismissSheet();
    return done;
  };
  /** @param {Profile} chosen */
  const rename = async (chosen) => {
    const first = page.state.you.seats[0] === at;
    if ((await order({ type: "rename", ...chosen })) && first) saveProfile(chosen);
  };
  const drawing = () => {
    const { table, you } = page.state;
    const seat = table.seats[at];
    if (!seat) return { title: t("web.seat.gone"), body: [] };
    const hosts = you.can.includes("setup");
    const [guest, bots] = [
      hosts && seat.kind === "person" && !seat.you,
      hosts && seat.kind !== "person",
    ];
    const { deal } = page.state;
    const bound =
      guest && deal?.contest && !deal.outcome && deal.seats.some((s) => s.player === seat.player);
    const next = (at + 1) % table.seats.length;
    const swap = t(table.seats[next].kind === "open" ? "web.seat.move" : "web.seat.swap", {
      name: table.seats[next].name,
    });
    const level = table.seats.findLast(({ level }) => level)?.level ?? catalogue.default_level;
    const standUp = () =>
      holdsCards(page.state, seat.player)
        ? unseat(page, seat, "stand_up", { type: "leave" }, back)
        : order({ type: "leave" });
    const free = () =>
      guest
        ? unseat(page, seat, "free", { type: "seat", bot: null }, back)
        : order({ type: "seat", bot: null });
    const items = [
      hosts &&
        seat.kind !== "open" &&
        menuItem("swap", "transfer", withNames(swap, table.seats), () =>
          order({ type: "swap_seats", other: next }),
        ),
      guest && menuItem("make-host", "cup", t("web.seat.make_host"), () => order({ type: "host" })),
      guest &&
        !bound &&
        menuItem("give-bot", "play", t("web.seat.give_bot"), () =>
          unseat(page, seat, "give_bot", { type: "seat", bot: level }, back),
        ),
      hosts &&
        !seat.you &&
        !bound &&
        seat.kind !== "open" &&
        menuItem("free", "people", t("web.seat.free"), free),
      seat.person && !seat.you && shunItem(page, back, seat.person),
      seat.you && menuItem("stand-up", "leave", t("web.seat.stand_up"), standUp),
    ];
    return {
      title: h("span", {}, ...withNames(seatName(seat), [seat])),
      body: [
        seat.you &&
          profileForm(
            { key: "rename", label: t("web.name"), action: t("web.save"), value: seat },
            rename,
          ),
        ...(bots ? botChoice(page, at) : []),
        items.some(Boolean) && h("div", { class: "items" }, ...items),
      ],
      footer: [bots && button("done", t("web.done"), dismissSheet, { look: "gold" })],
    };
  };
  openSheet("one-seat", drawing, back);
}
