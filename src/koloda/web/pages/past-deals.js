/** A table's earlier deals, each with its result, its replay and review, its record and its check. */

/** @import { Checks } from "../fair/verify.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { PastDeal } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { seenOf } from "../fair/observer.js";
import { fairnessReport, recordLink } from "../fair/report.js";
import { verify } from "../fair/verify.js";
import { h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { withNames } from "../lib/names.js";
import { sentence } from "../lib/notice.js";
import { settings } from "../lib/settings.js";
import { openSheet, redrawSheet } from "../lib/sheet.js";
import { button } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { studyLinks } from "./coach-buttons.js";

/** @param {number} ended */
function when(ended) {
  const date = new Date(ended * 1000);
  const today = date.toDateString() === new Date().toDateString();
  const day = today ? {} : /** @type {const} */ ({ day: "numeric", month: "short" });
  return date.toLocaleString(settings.lang, { ...day, hour: "numeric", minute: "2-digit" });
}

/** @type {(deal: PastDeal) => Child[]} */
function result({ names, cut_by, outcome: { winners, losers, gave_up } }) {
  /** @type {(key: string, seats: number[]) => HTMLElement} */
  const line = (key, seats) => {
    const text = t(key, { names: seats.map((seat) => names[seat]).join(", ") });
    return h(
      "span",
      {},
      ...withNames(
        text,
        names.map((name) => ({ name })),
      ),
    );
  };
  const cut = cut_by !== null && line("web.past.cut", [cut_by]);
  if (!losers.length) return [h("span", {}, t("web.result.draw")), cut];
  return [
    line("web.past.winners", winners),
    gave_up !== null && losers.length === 1
      ? line("web.past.gave_up", losers)
      : line("web.past.losers", losers),
    cut,
  ];
}

class PastDeals {
  /** @type {PastDeal[]} */
  deals = [];
  /** @type {number | null | undefined} Where the next page starts; null after the last. */
  next;
  loading = false;
  failure = "";
  open = "";
  /** @type {Map<string, Checks | string>} By deal: its checks, or why there are none. */
  checked = new Map();

  /** @param {string} table */
  constructor(table) {
    this.table = table;
  }

  async fetchMore() {
    if (this.loading) return;
    Object.assign(this, { loading: true, failure: "" });
    redrawSheet();
    try {
      const { deals, next } = await api(
        `tables/${this.table}/deals${this.next ? `?before=${this.next}` : ""}`,
      );
      if (!this.deals.length && deals.length) this.unfold(deals[0]);
      this.deals.push(...deals);
      this.next = next;
    } catch (refusal) {
      this.failure = sentence(/** @type {Error} */ (refusal).message);
    }
    this.loading = false;
    redrawSheet();
  }

  /** @param {PastDeal} deal */
  async unfold({ id, game, number, names }) {
    this.open = this.open === id ? "" : id;
    redrawSheet();
    if (!this.open || typeof this.checked.get(id) === "object") return;
    try {
      const proof = await api(`records/${id}/proof`);
      const seen = seenOf(this.table, number, proof.commitment);
      this.checked.set(id, verify(seen, proof, { game, players: names.length }));
    } catch (refusal) {
      this.checked.set(id, sentence(/** @type {Error} */ (refusal).message));
    }
    redrawSheet();
  }

  /** @param {PastDeal} deal */
  details({ id, game, seats, record }) {
    const links = studyLinks(id, game, seats);
    links.append(recordLink(record, t("web.past.record")));
    const checks = this.checked.get(id) ?? t("web.past.checking");
    const fair =
      typeof checks === "string" ? h("p", { class: "aside" }, checks) : fairnessReport(checks);
    return h("div", { class: "past-details" }, links, fair);
  }

  /** @param {PastDeal} deal */
  item(deal) {
    const { id, number, game, seats, outcome, ended } = deal;
    const [own] = seats.length === 1 && outcome.losers.length ? seats : [];
    const mark = own === undefined ? null : outcome.winners.includes(own) ? "win" : "lost";
    const open = this.open === id;
    const summary = h(
      "button",
      {
        type: "button",
        "aria-expanded": String(open),
        "data-key": `past-${number}`,
        onclick: () => void this.unfold(deal),
      },
      h("b", { class: `deal-number ${mark ?? ""}` }, String(number)),
      h(
        "span",
        { class: "caption" },
        h("small", {}, [gameNamed(game).title, when(ended)].join(" · ")),
        mark && h("b", {}, t(`web.past.you.${mark}`)),
        ...result(deal),
      ),
      icon("next"),
    );
    return h("li", { "data-key": id }, summary, open && this.details(deal));
  }

  /** @returns {Child[]} */
  body() {
    const { deals, next, loading, failure } = this;
    const status = loading
      ? t("web.past.loading")
      : failure || (!deals.length && t("web.past.none"));
    return [
      deals.length > 0 && h("ol", { class: "past-list" }, ...deals.map((deal) => this.item(deal))),
      status && h("p", { class: "aside", role: "status" }, status),
      !loading &&
        next !== null &&
        button("more", t(failure ? "web.past.again" : "web.past.more"), () => this.fetchMore()),
    ];
  }
}

/** @type {(page: TablePage, back?: () => void) => void} */
export function openPastDeals(page, back) {
  const list = new PastDeals(page.state.table.id);
  list.fetchMore();
  openSheet("past", () => ({ title: t("web.past"), body: list.body() }), back);
}
