/** Starting a deal: the host's button, a guest's word that they are ready, and dealing afresh. */

/** @import { Child } from "../lib/dom.js" */
/** @import { State } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rememberSetup } from "../lib/usual.js";
import { button } from "../lib/widgets.js";
import { saveTypedName } from "./sitting.js";

/** @param {TablePage} page */
export async function dealCards(page) {
  saveTypedName(page);
  // By the time of the answer, bots have the open seats.
  if (await page.send({ type: "deal" })) rememberSetup(page.latest.table);
}

/** Drops a deal that nobody has moved in, for one with the changed set-up. */
export async function dealAfresh(/** @type {TablePage} */ page) {
  if (await page.inDeal({ type: "restart" })) rememberSetup(page.latest.table);
}

/** The label of the button that deals, or asks for the deal; null if there is none to tap. */
export function dealLabel(/** @type {State} */ { table, you }, { short = false } = {}) {
  if (!you.can.includes("deal")) return null;
  if (!you.host)
    return you.seats.some((seat) => table.seats[seat].ready) ? null : t("web.deal.ready");
  if (!short && table.seats.some((seat) => seat.kind === "open")) return t("web.deal.with_bots");
  return t(table.status === "over" ? "web.deal.again" : "web.deal.first");
}

/**
 * The foot of the lobby or of a sheet: whom the table is waiting for, and the way on.
 * @type {(page: TablePage, ...before: Child[]) => Child[]}
 */
export function dealControls(page, ...before) {
  const { table, you } = page.state;
  if (page.quick) return page.quick.rematchControls(page);
  if (you.can.includes("restart")) {
    return [
      h("div", { class: "waiting-line held-up" }, h("p", {}, t("web.restart.help"))),
      button("restart", t("web.restart.now"), () => dealAfresh(page), {
        look: "gold",
        icon: "replay",
      }),
    ];
  }
  if (table.status !== "lobby" && table.status !== "over") return [];
  if (page.tournament) return page.tournament.footer();
  // There is no use in being ready for a host who can be replaced.
  const label = !you.can.includes("claim_host") && dealLabel(page.state);
  const deal = label && button("deal", label, () => dealCards(page), { look: "gold" });
  return [page.waiting.line(!label), ...before, deal];
}
