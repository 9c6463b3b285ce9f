/** The score of the series, by player. */

/** @import { State, TableSeat } from "../types.js" */
import { portrait } from "../board/portrait.js";
import { teamName } from "../board/seats.js";
import { classes, h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { nameTag, widthOf } from "../lib/names.js";

// With a name wider than this many ems, signs head the columns in place of words.
const ROOMY = 8;

/** @param {number | null} team */
export const teamTag = (team) =>
  team !== null && h("span", { class: `team-tag of-team-${team}` }, teamName(team));

/** @param {TableSeat} seat */
function row(seat) {
  const facts = [teamTag(seat.team), seat.ready && h("span", {}, t("web.seat.ready"))];
  const who = h(
    "span",
    { class: "caption" },
    h("b", {}, nameTag(seat.name)),
    facts.some(Boolean) && h("small", {}, ...facts),
  );
  return h(
    "tr",
    { class: seat.you && "yours", "data-key": seat.player },
    h(
      "th",
      { scope: "row" },
      h("span", { class: "who" }, portrait(seat, { rated: false }), who),
      seat.fool && h("span", { class: "visually-hidden" }, t("web.seat.fool")),
    ),
    h("td", {}, String(seat.wins)),
    h("td", {}, String(seat.losses)),
  );
}

/** Each game keeps its own, and this is the next deal's. */
export function scoreTable(/** @type {State} */ { table, deal }) {
  const { deals, draws } = table;
  const seats = table.seats
    .filter((seat) => seat.kind !== "open")
    .sort((a, b) => (a.team ?? 0) - (b.team ?? 0) || b.wins - a.wins || a.losses - b.losses);
  const played = [
    deal && deal.game !== table.game && gameNamed(table.game).title,
    t("web.score.deals", { count: deals }),
    draws && t("web.score.draws", { count: draws }),
  ];
  /** @type {(text: string, sign: "cup" | "flag") => HTMLElement} */
  const column = (text, sign) =>
    h("th", { scope: "col", title: text }, icon(sign), h("span", {}, text));
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, played.filter(Boolean).join(", ")),
    column(t("web.score.wins"), "cup"),
    column(t("web.score.losses"), "flag"),
  );
  return h(
    "table",
    { class: classes("score", seats.some(({ name }) => widthOf(name) > ROOMY) && "tight") },
    h("thead", {}, head),
    h("tbody", {}, ...seats.map(row)),
  );
}
