/** The buttons at a table that are not moves: whichever one matters most just now. */

/** @import { Action, Moment } from "../board/types.js" */
/** @import { Dealt } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { t } from "../lib/i18n.js";
import { hintButton } from "./coach-buttons.js";
import { dealAfresh, dealCards, dealLabel } from "./dealing.js";
import { openResult } from "./result.js";
import { openSitting } from "./sitting.js";

/** @type {(page: TablePage, state: Dealt, now: Moment) => Action[]} */
export function tableButtons(page, { deal, you }, { catchingUp }) {
  if (deal.outcome) return catchingUp ? [] : afterTheDeal(page, deal);
  if (!deal.view) return [];

  const covered = page.sharedPhone.buttons(deal, catchingUp);
  if (covered) return covered;
  const lent = deal.yours.filter((seat) => deal.seats[seat].stand_in);
  if (lent.length) {
    // On a shared phone, the hand on show comes first.
    const seat = lent.find((seat) => seat === deal.seat) ?? lent[0];
    const act = () => page.inDeal({ type: "stand_in", on: false, seat });
    return [{ key: "come-back", text: t("web.stand_in.stop"), look: "gold", act }];
  }
  if (you.cannot_sit)
    return [{ key: "watching", text: t("web.watching.why"), act: () => openSitting(page) }];
  if (!you.seats.length)
    return [{ key: "sit", text: t("web.sit.next"), act: () => openSitting(page) }];
  const restart = { key: "restart", text: t("web.restart"), act: () => dealAfresh(page) };
  return [
    ...hintButton(page, deal),
    ...(you.can.includes("restart") ? [restart] : forwarding(page, deal)),
  ];
}

/** @type {(page: TablePage, deal: Dealt["deal"]) => Action[]} */
function afterTheDeal(page, deal) {
  const result = { key: "result", text: t("web.result"), act: () => openResult(page) };
  if (page.tournament && page.resultSeen === deal.id) {
    const { label, go } = page.tournament;
    return [result, { key: "to-tournament", text: label(), look: "gold", act: go }];
  }
  // Not before the result has been seen: a late tap at the last move's button would deal.
  const quick = page.resultSeen === deal.id && page.quick?.afterTheDeal(page);
  if (quick) return [{ ...result, icon: "cup" }, ...quick];
  const text = page.resultSeen === deal.id && dealLabel(page.state, { short: true });
  if (!text) return [{ ...result, look: "gold" }];
  return [
    { ...result, icon: "cup" },
    { key: "deal", text, look: "gold", act: () => dealCards(page) },
  ];
}

/** @type {(page: TablePage, deal: Dealt["deal"]) => Action[]} */
function forwarding(page, deal) {
  const seats = deal.yours.filter((seat) => deal.seats[seat].can.includes("forward"));
  if (!seats.length || seats.length < deal.yours.length) return [];
  /** @type {(mode: string) => Action} */
  const action = (mode) => ({
    key: mode === "end" ? "forward-end" : "forward",
    text: t(`web.forward.${mode}`),
    icon: mode === "auto" ? "forward" : mode === "off" ? "pause" : undefined,
    async act() {
      if (mode === "end") page.board.skip();
      const sent = seats.map((seat) =>
        page.link.send({ type: "forward", mode, seat, deal: deal.number }),
      );
      // It is refused if the deal has ended ahead of the board, which must then skip all the same.
      await Promise.allSettled(sent);
      if (mode === "end") page.board.skip();
    },
  });
  const { forward } = deal.seats[seats[0]];
  if (forward === "end") return [action("off")];
  if (forward === "auto") return [action("off"), action("end")];
  return [action(seats.every((seat) => deal.view?.out.flat().includes(seat)) ? "end" : "auto")];
}
