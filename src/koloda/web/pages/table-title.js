/** The tab's title, which has a sign whenever the table needs this player. */

/** @import { State } from "../types.js" */
import { gameNamed, t } from "../lib/i18n.js";

/** @type {(state: State, nudged: boolean) => string} */
export function tableTitle({ table, deal, you }, nudged) {
  const company = table.seats.some((seat) => seat.kind === "person" && !seat.you);
  const toDeal = you.host && you.can.includes("deal") && company;
  const call = nudged
    ? `🔔 ${t("web.waited_for")}`
    : deal?.asked.length
      ? `● ${t("web.title.your_turn")}`
      : toDeal && `● ${t("web.title.your_deal")}`;
  const { title } = gameNamed(deal?.game ?? table.game);
  return [call, title, t("web.title")].filter(Boolean).join(" · ");
}
