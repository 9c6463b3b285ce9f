/** The buttons at a table that are not moves: whichever one matters most just now. */

/** @import { Action, Moment } from "../board/types.js" */
/** @import { Dealt } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { t } from "../lib/i18n.js";
import { hintButton } from "./coach-buttons.js";
import { openSitting } from "./menu.js";
import { openResult } from "./result.js";

/** @type {(page: TablePage, state: Dealt, now: Moment) => Action[]} */
export function tableButtons(page, { deal, you }, { catchingUp }) {
  if (deal.outcome) {
    if (catchingUp) return [];
    return [{ key: "result", text: t("web.result"), look: "gold", act: () => openResult(page) }];
  }
  if (!deal.view) return [];

  const covered = page.sharedPhone.buttons(deal, catchingUp);
  if (covered) return covered;
  const lent = deal.yours.find((seat) => deal.seats[seat].stand_in);
  if (lent !== undefined) {
    const act = () => page.inDeal({ type: "stand_in", on: false, seat: lent });
    return [{ key: "come-back", text: t("web.stand_in.stop"), look: "gold", act }];
  }
  const { turn } = deal.view;
  const mover = deal.seats[turn ?? -1];
  if (mover && !mover.present && !mover.stand_in && mover.can.includes("stand_in")) {
    const act = () => page.inDeal({ type: "stand_in", on: true, seat: turn });
    return [{ key: "stand-in", text: t("web.stand_in.for"), act }];
  }
  if (!you.seats.length && you.can.includes("sit")) {
    return [{ key: "sit", text: t("web.sit.next"), act: () => openSitting(page) }];
  }
  return [...hintButton(page, deal), ...forwarding(page, deal)];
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
