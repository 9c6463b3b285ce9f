/** All that is counted of one player at one game. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Game, GameStatistics, Rival, ShownRating } from "../../types.js" */
import { h } from "../../lib/dom.js";
import { gameNamed, t } from "../../lib/i18n.js";
import { nameTag } from "../../lib/names.js";
import { factList, panel } from "../../lib/widgets.js";
import { levelName } from "../../pages/opponent-picker.js";
import { daysTable, ratingChart, resultsChart, shareBar } from "./charts.js";
import { faceOf, nameOf, ratingFigure } from "./parts.js";

/** @type {(part: number, whole: number) => string} */
const share = (part, whole) => `${Math.round((100 * part) / (whole || 1))}%`;

/** @type {(game: Game, rating: ShownRating) => Child} */
function ratingWords(game, { rating, uncertainty, provisional, games }) {
  const [nearest] = Object.entries(game.bot_ratings).sort(
    ([, a], [, b]) => Math.abs(a - rating) - Math.abs(b - rating),
  );
  const range = { low: rating - uncertainty, high: rating + uncertainty };
  const words = [
    `${t("web.me.rated_games", { count: games })}.`,
    t("web.me.rating.range", range),
    provisional && t("web.me.rating.provisional"),
    !provisional && nearest && t("web.me.rating.nearest", { level: levelName(nearest[0], game) }),
  ];
  return h("p", {}, words.filter(Boolean).join(" "));
}

/** @param {GameStatistics} counted */
function ratingPanel({ game, rating, days, deals }) {
  const whole = deals === days.reduce((sum, day) => sum + day.wins + day.losses + day.draws, 0);
  if (!gameNamed(game).skill) return null;
  if (!rating) return panel(t("web.rating"), h("p", {}, t("web.me.unrated.help")));
  return panel(
    t("web.rating"),
    h("p", { class: "main-rating" }, ratingFigure(rating)),
    ratingWords(gameNamed(game), rating),
    ratingChart(days, whole),
  );
}

/** @param {GameStatistics} counted */
function resultsPanel(counted) {
  const { wins, losses, draws, deals, fool, streak, best_streak, days } = counted;
  /** @type {(look: string, label: string, count: number) => HTMLElement} */
  const total = (look, label, count) =>
    h("div", { class: look }, h("dt", {}, label), h("dd", {}, String(count)));
  const run = t(streak > 0 ? "web.me.streak.wins" : "web.me.streak.losses");
  /** @type {[string, string, unknown][]} */
  const facts = [
    [t("web.me.deals"), String(deals), true],
    [t("web.me.won_share"), share(wins, deals), true],
    [t("web.me.fool"), `${fool} (${share(fool ?? 0, deals)})`, fool !== null],
    [run, String(Math.abs(streak)), streak],
    [t("web.me.streak.best"), String(best_streak), best_streak],
  ];
  return panel(
    t("web.me.results"),
    h(
      "dl",
      { class: "totals" },
      total("win", t("web.score.wins"), wins),
      total("draw", t("web.me.draws"), draws),
      total("loss", t("web.score.losses"), losses),
    ),
    shareBar(counted),
    factList(facts.filter(([, , shown]) => shown).map(([name, value]) => [name, value])),
    resultsChart(days),
    daysTable(days),
  );
}

/** @type {(title: string, rivals: Rival[], game: Game) => Child} */
function rivalsPanel(title, rivals, game) {
  const rows = rivals.map((rival) => {
    const { wins, losses, draws, level } = rival;
    const facts = [
      level && game.skill && levelName(level, game),
      draws && t("web.score.draws", { count: draws }),
    ];
    return h(
      "li",
      {},
      faceOf(rival, game.skill),
      h(
        "span",
        { class: "caption" },
        h("b", {}, nameTag(nameOf(rival))),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      h("span", { class: "rival-score" }, `${wins}\u00a0:\u00a0${losses}`, shareBar(rival)),
    );
  });
  const key = h("p", { class: "aside" }, t("web.me.score"));
  return rows.length > 0 && panel(title, key, h("ul", { class: "own-rows" }, ...rows));
}

/** @param {GameStatistics} counted */
export function gameStatistics(counted) {
  const game = gameNamed(counted.game);
  const [bots, people] = [true, false].map((bot) =>
    counted.rivals.filter(({ level }) => Boolean(level) === bot),
  );
  return h(
    "div",
    { class: "own-columns", "data-key": `statistics-${game.name}` },
    h("div", {}, counted.rating && ratingPanel(counted), resultsPanel(counted)),
    h(
      "div",
      {},
      rivalsPanel(t("web.me.rivals.people"), people, game),
      rivalsPanel(t("web.me.rivals.bots"), bots, game),
      !counted.rating && ratingPanel(counted),
    ),
  );
}
