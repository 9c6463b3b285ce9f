/** The end of a deal: who lost, the score, the offered cut, and whether the deal was fair. */

/** @import { Dealt, Table } from "../types.js" */
/** @import { Observed } from "../fair/observer.js" */
/** @import { TablePage } from "./table.js" */
import { cardFace } from "../art/index.js";
import { portrait } from "../board/portrait.js";
import { verdict, verify } from "../fair/verify.js";
import { layoutOf } from "../games/registry.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { openSheet } from "../lib/sheet.js";
import { button } from "../lib/widgets.js";
import { studyLinks } from "./coach-buttons.js";
import { dealButton, openSetup } from "./lobby.js";
import { introduction } from "./seating.js";

const VERDICT_ICONS = /** @type {const} */ ({ fair: "fair", partial: "shield", unfair: "warning" });
const MOST_ON_SHOW = 4;

/** @param {Table} table */
function scoreTable({ seats, deals, draws }) {
  const rows = seats
    .filter((seat) => seat.kind !== "open")
    .sort((a, b) => b.wins - a.wins || a.losses - b.losses)
    .map((seat) =>
      h(
        "tr",
        { class: seat.you && "yours" },
        h(
          "th",
          { scope: "row" },
          portrait(seat),
          h("span", { class: "who" }, seat.name),
          seat.fool && h("span", { class: "visually-hidden" }, t("web.seat.fool")),
          seat.ready && h("small", {}, t("web.seat.ready")),
        ),
        h("td", {}, String(seat.wins)),
        h("td", {}, String(seat.losses)),
      ),
    );
  const played = [
    t("web.score.deals", { count: deals }),
    draws && t("web.score.draws", { count: draws }),
  ];
  const columns = [played.filter(Boolean).join(", "), t("web.score.wins"), t("web.score.losses")];
  return h(
    "table",
    { class: "score" },
    h("thead", {}, h("tr", {}, ...columns.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...rows),
  );
}

/** @type {(state: Dealt, seen: Observed | undefined) => HTMLElement | null} */
function fairness(state, seen) {
  const { proof, view, record } = state.deal;
  if (!proof || !view || !seen) return null;
  const checks = verify(seen, proof, view);
  const found = verdict(checks);
  const lines = Object.entries(checks).map(([check, passed]) => {
    const outcome = passed === null ? "unseen" : passed ? "passed" : "failed";
    const sign = passed === null ? "minus" : passed ? "check" : "close";
    return h(
      "li",
      { "data-check": `${check} ${outcome}` },
      icon(sign),
      t(`web.fair.${check}.${outcome}`),
    );
  });
  return h(
    "details",
    { class: "fairness", "data-verdict": found, open: found === "unfair" },
    h("summary", {}, icon(VERDICT_ICONS[found]), t(`web.fair.${found}`)),
    h("ul", {}, ...lines),
    record &&
      h(
        "a",
        { class: "button wide", href: record, download: "" },
        icon("download"),
        t("web.fair.record"),
      ),
  );
}

/** Those whom the headline names: the losers, or the one winner among several. */
function namedPlayers(/** @type {Dealt} */ { deal, table }) {
  const { winners = [], losers = [] } = deal.outcome ?? {};
  const layout = deal.outcome?.gave_up === null ? layoutOf(deal) : null;
  const won = layout && winners.length === 1 && (losers.length > 1 || layout.namesWinner);
  const named = (won ? winners : losers).slice(0, MOST_ON_SHOW).map((at) => {
    const seat = deal.seats[at];
    return (
      table.seats.find(({ player }) => player === seat.player) ?? {
        ...seat,
        fool: false,
        epaulettes: 0,
      }
    );
  });
  const loserCard = layout?.loserCard;
  const epaulettes = named.some((seat) => seat.epaulettes);
  return [
    named.length > 0 &&
      h(
        "div",
        { class: "result-portraits" },
        ...named.map((seat) => portrait(seat)),
        loserCard && cardFace(loserCard),
      ),
    epaulettes && h("p", { class: "praise" }, t("web.result.epaulettes")),
    deal.yours.length === 1 &&
      winners.includes(deal.yours[0]) &&
      !won &&
      h("p", { class: "praise" }, t("web.result.won")),
  ];
}

/** @param {TablePage} page */
function cutOffer(page) {
  const { table, you } = page.state;
  const fool = table.seats.find((seat) => seat.fool);
  if (!table.cut_offered || !you.can.includes("cut") || !fool) return null;
  const cutters = you.seats.filter((seat) => !table.seats[seat].fool);
  const buttons = cutters.map((seat) => {
    const text = you.seats.length > 1 ? `${table.seats[seat].name}: ${t("web.cut")}` : t("web.cut");
    return button(`cut-${seat}`, text, () => page.cut(seat));
  });
  return h(
    "div",
    { class: "cut" },
    h("p", {}, t("web.cut.offer", { name: fool.name })),
    ...buttons,
  );
}

/** @param {TablePage} page */
export function openResult(page) {
  openSheet("result", () => {
    const state = /** @type {Dealt} */ (page.state);
    const { table, you, deal } = state;
    if (!deal.outcome) return { title: t("web.score"), body: [scoreTable(table)] };
    return {
      title: deal.headline,
      body: [
        ...namedPlayers(state),
        deal.gentle && h("p", { class: "praise" }, t("web.gentle.cheer")),
        cutOffer(page),
        deal.practice && h("p", { class: "aside" }, t("web.result.practice")),
        !deal.practice && !deal.gentle && scoreTable(table),
        !deal.gentle && studyLinks(deal.id, deal.game, deal.yours),
        fairness(state, page.observer.seen),
        !you.seats.length && introduction(page),
      ],
      footer: [
        button("setup", t("web.setup.short"), () => openSetup(page), { icon: "people" }),
        dealButton(page),
      ],
    };
  });
}
