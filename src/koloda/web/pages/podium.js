/** The picture at the top of a result: who has won, and who is the fool. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Deal, DealSeat, Outcome } from "../types.js" */
import { cardFace } from "../art/index.js";
import { portrait } from "../board/portrait.js";
import { teamName } from "../board/seats.js";
import { layoutOf } from "../games/registry.js";
import { classes, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { nameTag, widthOf } from "../lib/names.js";

const MOST_ON_SHOW = 3;
// With a name wider than this many ems, the two sides stand one above the other.
const ROOMY = 10;

/** @typedef {Deal & {outcome: Outcome}} Ended */

/** Whether the one player at this phone has won, and has not since cut the fool's cards. */
export const youWon = (/** @type {Ended} */ { yours, outcome, cut_by }) =>
  !cut_by && yours.length === 1 && outcome.winners.includes(yours[0]);

/** @param {Ended} deal */
export function resultTitle(deal) {
  const team = deal.seats[deal.outcome.winners[0]]?.team ?? null;
  if (youWon(deal)) return t(team === null ? "web.result.won" : "web.result.team_won");
  return team === null || deal.cut_by
    ? deal.headline
    : t("web.result.team", { team: teamName(team) });
}

/** @type {(kind: "winners" | "losers" | "drawn", label: string, seats: DealSeat[], beside?: Child) => HTMLElement} */
function side(kind, label, seats, beside) {
  const shown = seats.slice(0, MOST_ON_SHOW);
  const team = kind === "drawn" ? null : seats[0].team;
  const faces = shown.map((seat) => portrait({ ...seat, left: false }, { rated: false }));
  return h(
    "div",
    { class: `podium-side ${kind} of-${shown.length}`, "data-key": kind },
    h("div", { class: "result-portraits" }, ...faces, beside),
    h(
      "p",
      { class: "ribbon" },
      kind === "winners" && icon("cup"),
      team === null ? label : `${teamName(team)}: ${label.toLowerCase()}`,
    ),
    h(
      "ul",
      {},
      ...shown.map(({ name }) => h("li", {}, nameTag(name))),
      seats.length > shown.length &&
        h("li", {}, t("web.result.more", { count: seats.length - shown.length })),
    ),
  );
}

/** @param {DealSeat} seat */
const bareheaded = (seat) => ({ ...seat, fool: false, epaulettes: 0 });

/** @type {(deal: Ended) => Child[]} */
function sides(deal) {
  const { seats, outcome, game, gentle, practice } = deal;
  const cutter = seats.find(({ player }) => player && player === deal.cut_by);
  if (cutter) return [side("losers", t("web.result.new_fool"), [cutter])];
  if (!outcome.losers.length) return [side("drawn", t("web.result.draw"), seats.map(bareheaded))];

  const winners = [...outcome.winners]
    .sort(
      (a, b) =>
        Number(seats[b].you) - Number(seats[a].you) || outcome.places[a] - outcome.places[b],
    )
    .map((seat) => bareheaded(seats[seat]));
  // The series' cap stays where it was after a deal that does not count.
  const capped = practice && gameNamed(game).has_fool;
  const losers = outcome.losers.map((seat) =>
    capped ? { ...bareheaded(seats[seat]), fool: true } : seats[seat],
  );
  const [fool] = losers.length === 1 ? losers.filter((seat) => seat.fool) : [];
  const played = outcome.gave_up === null;
  const card = played && layoutOf(deal).loserCard;
  const label = fool ? (fool.epaulettes ? "epaulettes" : "fool") : "lost";
  return [
    side("winners", t("web.result.win"), winners),
    // A child is not pointed at.
    !gentle && side("losers", t(`web.result.${label}`), losers, card && cardFace(card)),
  ];
}

/** @param {Ended} deal */
export function podium(deal) {
  const wide = deal.seats.some(({ name }) => widthOf(name) > ROOMY);
  return h(
    "div",
    { class: classes("podium on-felt", youWon(deal) && "celebrating", wide && "stacked") },
    ...sides(deal),
  );
}
