/** How a tournament's figures and states are put. */

/** @import { TournamentGame, TournamentLine, TournamentPlayer, TournamentView } from "../../types.js" */
import { h } from "../../lib/dom.js";
import { gameNamed, t } from "../../lib/i18n.js";
import { icon } from "../../lib/icons.js";
import { follow } from "../../lib/widgets.js";

const FRACTIONS = ["", "¼", "½", "¾"];
export const SCORES = { first: "1–0", second: "0–1", draw: "½–½", neither: "0–0" };

/** @param {string} id */
export const addressOf = (id) => `./?tournament=${id}`;

/** @param {number} value */
export const figure = (value) => `${Math.floor(value) || ""}${FRACTIONS[(value % 1) * 4]}` || "0";

/** @type {(view: TournamentView, number: number | null) => TournamentPlayer} */
export const playerOf = ({ players }, number) =>
  /** @type {TournamentPlayer} */ (players.find((player) => player.number === number));

/** @param {{finished: boolean, round: number}} tournament */
export const stage = ({ finished, round }) =>
  t(finished ? "web.tour.finished" : round ? "web.tour.round" : "web.tour.gathering", { round });

/** @param {TournamentView} view */
export function progress({ finished, round, undecided, players }) {
  const count = finished ? players.length : players.filter(({ status }) => status === "in").length;
  if (finished || !round) return t("web.tour.count", { count });
  return undecided ? t("web.tour.undecided", { count: undecided }) : t("web.tour.decided");
}

/** @param {TournamentGame} game */
export function howItStands({ result, ruled, manner, dealt }) {
  if (ruled) return t("web.tour.game.ruled");
  if (!result) return t(dealt ? "web.tour.game.playing" : "web.tour.game.waiting");
  return manner && manner !== "played" ? t(`web.tour.game.${manner}`) : "";
}

/** @param {TournamentLine} line */
export function lineLink(line) {
  const role = line.table
    ? t("web.tour.to_play")
    : line.organiser
      ? t("web.tour.you_run")
      : gameNamed(line.game).title;
  const href = addressOf(line.id);
  return h(
    "a",
    { class: "tour-line paper", href, "data-key": `tournament=${line.id}`, onclick: follow(href) },
    icon("cup"),
    h(
      "span",
      { class: "caption" },
      h("b", {}, h("bdi", {}, line.title)),
      h("small", {}, `${stage(line)} · ${role}`),
    ),
    icon("next"),
  );
}
