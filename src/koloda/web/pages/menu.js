/** The table's smaller sheets: its menu, the log of moves, and the ready phrases. */

/** @import { TablePage } from "./table.js" */
import { respell } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { catalogue, t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { closeSheet, openSheet } from "../lib/sheet.js";
import { navigate } from "../lib/storage.js";
import { button, menuItem } from "../lib/widgets.js";
import { openSetup } from "./lobby.js";
import { openPreferences } from "./preferences.js";
import { openResult } from "./result.js";
import { introduction } from "./seating.js";

/** @type {(what: "give_up" | "leave", act: () => unknown) => void} */
function askFirst(what, act) {
  const agree = () => {
    closeSheet();
    act();
  };
  openSheet("sure", () => ({
    title: t(`web.${what}.sure`),
    body: [h("p", {}, t(`web.${what}.help`))],
    footer: [
      button("stay", t("web.cancel"), () => closeSheet(), { look: "wide" }),
      button("sure", t(`web.${what}`), agree, { look: "red wide" }),
    ],
  }));
}

/** @param {TablePage} page */
export function openMenu(page) {
  const leave = async () => (await page.send({ type: "leave" })) && navigate("./");
  openSheet("menu", () => {
    const { deal, you } = page.state;
    const seat = deal?.seat ?? -1;
    const own = deal?.seats[seat];
    const standIn = () => {
      closeSheet();
      page.inDeal({ type: "stand_in", on: true, seat });
    };
    const giveUp = () => askFirst("give_up", () => page.inDeal({ type: "give_up", seat }));
    const body = [
      menuItem("rules", "book", t("web.rules"), () => page.openRules()),
      deal && menuItem("setup", "people", t("web.setup"), () => openSetup(page)),
      deal && menuItem("score", "cup", t("web.score"), () => openResult(page)),
      deal && menuItem("log", "list", t("web.log"), () => openLog(page)),
      menuItem("preferences", "settings", t("web.settings"), openPreferences),
      own?.can.includes("stand_in") &&
        !own.stand_in &&
        menuItem("stand-in", "pause", t("web.stand_in"), standIn),
      own?.can.includes("give_up") && menuItem("give-up", "flag", t("web.give_up"), giveUp),
      you.can.includes("leave") &&
        menuItem("leave", "leave", t("web.leave"), () => askFirst("leave", leave)),
    ];
    return { title: t("web.menu"), body };
  });
}

/** @param {TablePage} page */
const openLog = (page) =>
  openSheet("log", () => ({
    title: t("web.log"),
    body: [
      h("ol", { reversed: true }, ...page.log.map((text) => h("li", {}, respell(text))).reverse()),
    ],
  }));

function seated() {
  closeSheet();
  notify(t("web.sit.help"));
}

/** @param {TablePage} page */
export const openSitting = (page) =>
  openSheet("sitting", () => ({
    title: t("web.sit.next"),
    body: [
      h("p", {}, t("web.sit.help")),
      !page.state.you.seats.length && introduction(page, seated),
    ],
  }));

/** @param {TablePage} page */
export function openTalk(page) {
  /** @type {(phrase: string) => () => void} */
  const say = (phrase) => () => {
    const { table, deal } = page.state;
    const speaker = deal?.seats[deal.seat ?? -1]?.player;
    const seat = table.seats.findIndex(({ player, you }) => you && player === speaker);
    page.link.tell({ type: "say", phrase, seat: seat < 0 ? undefined : seat });
    closeSheet();
  };
  /** @param {{id: string, emoji: string, text: string}} reaction */
  const react = ({ id, emoji, text }) =>
    h("button", { type: "button", "aria-label": text, "data-key": id, onclick: say(id) }, emoji);
  openSheet("talk", () => ({
    title: t("web.talk"),
    body: [
      h("div", { class: "reactions" }, ...catalogue.reactions.map(react)),
      h(
        "div",
        { class: "phrases" },
        ...catalogue.phrases.map(({ id, text }) => button(id, text, say(id))),
      ),
    ],
  }));
}
