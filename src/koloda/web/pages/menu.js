/** The table's smaller sheets: its menu, the log, and the ready phrases. */

/** @import { TablePage } from "./table.js" */
import { h } from "../lib/dom.js";
import { guardBack, navigate } from "../lib/history.js";
import { catalogue, t } from "../lib/i18n.js";
import { closeSheet, openSheet } from "../lib/sheet.js";
import { button, menuItem } from "../lib/widgets.js";
import { askFirst } from "./confirm.js";
import { dealAfresh } from "./dealing.js";
import { shunItem } from "./finding-buttons.js";
import { openSetup } from "./lobby.js";
import { openPreferences } from "./preferences.js";
import { openResult, pastDealsItem } from "./result.js";
import { openTableRules } from "./rules.js";
import { holdsCards } from "./seat-sheet.js";
import { logList } from "./table-log.js";

/** @type {(page: TablePage, seat: number) => void} */
function giveUp(page, seat) {
  const { number, practice, seats = [] } = page.state.deal ?? {};
  const cost = practice ? "practice" : seats[seat].team === null ? "help" : "team";
  askFirst(
    () => ({
      title: t("web.give_up.sure"),
      text: [t(`web.give_up.${cost}`)],
      action: t("web.give_up"),
    }),
    () => page.send({ type: "give_up", deal: number, seat }),
    { name: "giving-up" },
  );
}

/** @param {TablePage} page */
const wouldLose = ({ state, state: { deal } }) =>
  deal?.contest && deal.view && deal.yours.some((at) => holdsCards(state, deal.seats[at].player));

/** In a quick game the clock would run on, so going home is leaving. */
export const goHome = (/** @type {TablePage} */ page) =>
  page.quick && wouldLose(page) ? leave(page) : navigate("./");

/** So is going Back, which on a phone takes only a stray swipe. */
export const askBeforeBack = (/** @type {TablePage} */ page) =>
  guardBack(page.quick && wouldLose(page) ? () => leave(page) : undefined);

/** @param {TablePage} page */
function leave(page) {
  const question = () => {
    const { table, you } = page.state;
    const cards = you.seats.some((seat) => holdsCards(page.state, table.seats[seat].player));
    const kept = table.origin === "friends" && t("web.unseat.own_score");
    const lines = wouldLose(page)
      ? [t("web.leave.loss")]
      : [kept && cards && t("web.unseat.own_cards"), kept, kept && t("web.leave.help")];
    return {
      title: t("web.leave.sure"),
      text: [lines.filter(Boolean).join(" ")],
      action: t("web.leave.do"),
    };
  };
  const go = async () => (await page.send({ type: "leave" })) && navigate("./");
  if (question().text[0]) askFirst(question, go);
  else go();
}

/** @param {TablePage} page */
export function openMenu(page) {
  openSheet("menu", () => {
    const { deal, you } = page.state;
    const seat = deal?.seat ?? -1;
    const own = deal?.seats[seat];
    /** @type {(act: () => unknown) => () => unknown} */
    const closing = (act) => () => {
      closeSheet();
      return act();
    };
    const standIn = (/** @type {boolean} */ on) =>
      closing(() => page.inDeal({ type: "stand_in", on, seat }));
    const reading = [
      menuItem("rules", "book", t("web.rules"), () => openTableRules(page)),
      deal && !page.quick && menuItem("setup", "people", t("web.setup"), () => openSetup(page)),
      deal &&
        menuItem("score", "cup", t(deal.outcome ? "web.result" : "web.score"), () =>
          openResult(page),
        ),
      deal && menuItem("log", "list", t("web.log"), () => openLog(page)),
      deal && deal.number > 1 && pastDealsItem(page),
      menuItem("preferences", "settings", t("web.settings"), openPreferences),
    ];
    const acting = [
      own?.can.includes("stand_in") &&
        (own.stand_in
          ? menuItem("come-back", "play", t("web.stand_in.stop"), standIn(false))
          : menuItem("stand-in", "pause", t("web.stand_in"), standIn(true))),
      you.can.includes("claim_host") &&
        menuItem(
          "claim",
          "people",
          t("web.claim_host.long"),
          closing(() => page.send({ type: "claim_host" })),
        ),
      you.can.includes("restart")
        ? menuItem(
            "restart",
            "replay",
            t("web.restart.long"),
            closing(() => dealAfresh(page)),
          )
        : own?.can.includes("give_up") &&
          menuItem("give-up", "flag", t("web.give_up"), () => giveUp(page, seat)),
      shunItem(page),
      you.can.includes("leave") && menuItem("leave", "leave", t("web.leave"), () => leave(page)),
    ];
    return {
      title: t("web.menu"),
      body: [...reading, acting.some(Boolean) && h("div", { class: "items" }, ...acting)],
    };
  });
}

/** @param {TablePage} page */
const openLog = (page) =>
  openSheet("log", () => ({
    title: t("web.log"),
    body: [logList(page.log.lines, page.state.deal?.seats ?? [])],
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
