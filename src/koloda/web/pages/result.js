/** The sheet at the end of a deal: who won, the score, the offered cut, and whether the deal was fair. */

/** @import { Dealt } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { stars } from "../board/portrait.js";
import { fairnessReport, recordLink } from "../fair/report.js";
import { verify } from "../fair/verify.js";
import { layoutOf } from "../games/registry.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { withNames } from "../lib/names.js";
import { announce, notify } from "../lib/notice.js";
import { closeSheet, openSheet, sheetIsOpen } from "../lib/sheet.js";
import { sound } from "../lib/sound.js";
import { narrate } from "../lib/speech.js";
import { button, menuItem } from "../lib/widgets.js";
import { parentsLink, studyLinks } from "./coach-buttons.js";
import { dealCards, dealControls } from "./dealing.js";
import { openSetup } from "./lobby.js";
import { levelName } from "./opponent-picker.js";
import { podium, resultTitle } from "./podium.js";
import { ownNotes } from "./rated.js";
import { scoreTable } from "./score.js";
import { openSitting, whyWatching } from "./sitting.js";

/** @type {Record<string, number>} Milliseconds for which the last cards stay in full view. */
const RESULT_AFTER = { slow: 3400, normal: 2400, fast: 2400, instant: 0 };

/** Marks the end of a deal, once the board has shown it, and then opens the result. */
export function conclude(/** @type {TablePage} */ page, /** @type {Dealt} */ { table, deal }) {
  if (!deal.outcome) return;
  const { winners, losers, gave_up } = deal.outcome;
  if (deal.continues && deal.yours.some((seat) => winners.includes(seat))) sound("win");
  else if (deal.continues && deal.yours.some((seat) => losers.includes(seat))) sound("lose");
  closeSheet("giving-up");
  announce(deal.headline);
  ownNotes(deal); // Only to be early.
  if (deal.continues) narrate(resultTitle({ ...deal, outcome: deal.outcome }));
  const due = () =>
    page.isConnected && page.state.deal?.id === deal.id && page.resultSeen !== deal.id;
  const watched = deal.continues && !deal.yours.includes(gave_up ?? -1);
  setTimeout(
    () => due() && !sheetIsOpen() && openResult(page),
    watched ? RESULT_AFTER[table.pace] : 0,
  );
}

/** @param {TablePage} page */
function cutOffer(page) {
  const { table, you } = page.state;
  const fool = table.seats.find((seat) => seat.fool);
  if (!table.cut_offered || !you.can.includes("cut") || !fool) return null;
  const cutters = you.seats.filter((seat) => !table.seats[seat].fool);
  const buttons = cutters.map((seat) => {
    const text = you.seats.length > 1 ? `${table.seats[seat].name}: ${t("web.cut")}` : t("web.cut");
    return button(`cut-${seat}`, withNames(text, table.seats), () =>
      page.send({ type: "cut", seat }),
    );
  });
  const offer = withNames(t("web.cut.offer", { name: fool.name }), table.seats);
  return h("div", { class: "cut" }, h("p", {}, ...offer), ...buttons);
}

/** After a run of wins or losses: one tap changes the bots' level, and deals. */
function levelOffer(/** @type {TablePage} */ page) {
  const { suggestion } = page.state.table;
  if (!suggestion) return null;
  const { level, seats, text } = suggestion;
  const take = async () => {
    const changed = await Promise.all(
      seats.map((seat) => page.send({ type: "seat", seat, bot: level })),
    );
    if (changed.every(Boolean)) await dealCards(page);
  };
  const label = [t("web.level.try", { level: levelName(level) }), stars(level)];
  return h(
    "div",
    { class: "callout level-offer" },
    h("p", {}, text),
    button("try-level", label, take),
  );
}

/** @type {(page: TablePage, back?: () => void) => HTMLElement} */
export function pastDealsItem(page, back) {
  const open = () =>
    import("./past-deals.js")
      .then(({ openPastDeals }) => page.isConnected && openPastDeals(page, back))
      .catch(() => notify(t("web.offline")));
  return menuItem("past-deals", "file", t("web.past"), open);
}

/** @param {TablePage} page */
export function openResult(page) {
  const back = () => openResult(page);
  openSheet("result", () => {
    const state = /** @type {Dealt} */ (page.state);
    const { you, deal } = state;
    const { outcome, proof, view, record } = deal;
    const earlier = deal.number > 1 && pastDealsItem(page, back);
    if (!outcome) return { title: t("web.score"), body: [scoreTable(state), earlier] };
    const ended = { ...deal, outcome };
    const title = resultTitle(ended);
    const { seen } = page.observer;
    const download = record && recordLink(record, t("web.fair.record"));
    const note = deal.cut_by
      ? t("web.cut.fell")
      : outcome.gave_up !== null
        ? title !== deal.headline && deal.headline
        : view && layoutOf(deal).remark?.(view);
    const [rating, offer] = ownNotes(deal, back);
    const sits = !you.seats.length && you.can.includes("sit");
    return {
      title: h("span", {}, ...withNames(title, deal.seats)),
      body: [
        podium(ended),
        note && h("p", { class: "intro remark" }, ...withNames(note, deal.seats)),
        deal.gentle && h("p", { class: "praise" }, t("web.gentle.cheer")),
        rating,
        cutOffer(page),
        levelOffer(page),
        whyWatching(state),
        offer,
        deal.practice && h("p", { class: "aside" }, t("web.result.practice")),
        !deal.practice && !deal.gentle && scoreTable(state),
        deal.gentle ? parentsLink(deal.game) : studyLinks(deal.id, deal.game, deal.yours, true),
        proof && view && seen && fairnessReport(verify(seen, proof, view), download),
        earlier,
      ],
      footer: dealControls(
        page,
        button("setup", t("web.setup.short"), () => openSetup(page, back), {
          icon: "people",
          look: "narrow",
        }),
        sits && button("sit", t("web.sit"), () => openSitting(page, back), { look: "gold" }),
      ),
    };
  });
  if (!page.state.deal?.outcome) return;
  page.resultSeen = page.state.deal.id;
  page.board.redraw();
}
