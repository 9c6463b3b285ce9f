/** The standings and a round's games. For the organiser, a name or a game opens its sheet. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { TournamentGame, TournamentPlayer, TournamentView } from "../../types.js" */
/** @import { LivePage } from "./live-page.js" */
import { personPortrait } from "../../board/portrait.js";
import { classes, h, range } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { nameTag } from "../../lib/names.js";
import { choice, panel } from "../../lib/widgets.js";
import { openGame, openPlayer } from "./organiser.js";
import { figure, howItStands, playerOf, SCORES } from "./words.js";

/** @type {(view: TournamentView, players: TournamentPlayer[], name: (player: TournamentPlayer) => Child) => HTMLElement} */
export function standingsTable(view, players, name) {
  /** @param {string} merit */
  const heading = (merit) =>
    h(
      "th",
      { scope: "col", class: merit === "points" ? "tour-points" : "tour-tie" },
      h("abbr", { title: t(`web.tour.merit.${merit}`) }, t(`web.tour.merit.${merit}.short`)),
    );
  /** @param {TournamentPlayer} player */
  const row = (player) =>
    h(
      "tr",
      {
        "data-key": `standing=${player.number}`,
        class: classes(
          player.number === view.you.number && "tour-own",
          player.status !== "in" && "tour-gone",
          view.finished && player.place <= 3 && `tour-medal-${player.place}`,
        ),
      },
      h("td", { class: "tour-place" }, h("span", {}, String(player.place))),
      h("th", { scope: "row" }, name(player)),
      h("td", { class: "tour-points" }, figure(player.points)),
      ...player.tie_breaks.map((value) => h("td", { class: "tour-tie" }, figure(value))),
    );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col", class: "tour-place" }, t("web.tour.place.short")),
    h("th", { scope: "col" }, t("web.tour.player")),
    ...["points", ...view.tie_breaks].map(heading),
  );
  return h(
    "table",
    { class: "tour-standings" },
    h("thead", {}, head),
    h("tbody", {}, ...players.map(row)),
  );
}

/** @type {(page: LivePage, player: TournamentPlayer, ...inside: Child[]) => HTMLElement} */
function playerButton(page, { number }, ...inside) {
  if (!page.view.you.organiser) return h("div", { class: "tour-name" }, ...inside);
  const onclick = () => openPlayer(page, number);
  const props = { type: "button", class: "tour-name", "data-key": `player=${number}`, onclick };
  return h("button", props, ...inside);
}

/** Before the first round. */
export function playersPanel(/** @type {LivePage} */ page) {
  const { players, you } = page.view;
  /** @param {TournamentPlayer} player */
  const item = (player) =>
    h(
      "li",
      { "data-key": `entrant=${player.number}` },
      playerButton(page, player, personPortrait(player), h("span", {}, nameTag(player.name))),
    );
  return panel(
    t("web.tour.players"),
    players.length > 0 && h("ul", { class: "tour-roster" }, ...players.map(item)),
    !players.length && h("p", { class: "aside" }, t("web.tour.nobody")),
    you.organiser && players.length > 0 && h("p", { class: "aside" }, t("web.tour.players.help")),
  );
}

/** @param {LivePage} page */
export function standingsPanel(page) {
  const { view } = page;
  /** @param {TournamentPlayer} player */
  const name = (player) =>
    playerButton(
      page,
      player,
      h("span", {}, nameTag(player.name)),
      player.status !== "in" && h("small", {}, t("web.tour.gone")),
    );
  const explained = view.tie_breaks.flatMap((merit) => [
    h("dt", {}, `${t(`web.tour.merit.${merit}`)} (${t(`web.tour.merit.${merit}.short`)})`),
    h("dd", {}, t(`web.tour.merit.${merit}.help`)),
  ]);
  return panel(
    t(view.finished ? "web.tour.standings.final" : "web.tour.standings"),
    standingsTable(view, view.players, name),
    view.you.organiser && h("p", { class: "aside" }, t("web.tour.players.help")),
    h(
      "details",
      { class: "tour-ties" },
      h("summary", {}, t("web.tour.ties")),
      h("p", {}, t(`web.tour.ties.${view.terms.system}`)),
      h("dl", {}, ...explained),
    ),
  );
}

/** @type {(view: TournamentView, game: TournamentGame, name: (name: string) => Child) => Child[]} */
export function gameCells(view, game, name) {
  /** @type {(seat: "first" | "second") => HTMLElement} */
  const side = (seat) =>
    h(
      "span",
      { class: classes(`tour-${seat}`, game.second && game.result === seat ? "tour-won" : null) },
      game[seat] ? name(playerOf(view, game[seat]).name) : h("i", {}, t("web.tour.bye")),
    );
  const bye = game.result === "first" ? "+1" : "";
  const score = game.second ? (game.result ? SCORES[game.result] : "–") : bye;
  return [
    h("span", { class: "tour-board" }, game.second ? String(game.board) : ""),
    side("first"),
    h("b", { class: classes("tour-score", !game.result && "tour-open") }, score),
    side("second"),
  ];
}

/** @param {LivePage} page */
export function gamesPanel(page) {
  const { view } = page;
  const shown = view.games[0].round;
  /** @param {TournamentGame} game */
  const item = (game) => {
    const note = howItStands(game);
    const inside = [...gameCells(view, game, nameTag), note && h("small", {}, note)];
    const own = [game.first, game.second].includes(view.you.number ?? 0);
    const props = {
      class: classes("tour-game", own && "tour-own"),
      "data-key": `game=${game.board}`,
    };
    const onclick = () => openGame(page, game);
    return h(
      "li",
      {},
      view.you.organiser && game.second
        ? h("button", { ...props, type: "button", onclick }, ...inside)
        : h("div", props, ...inside),
    );
  };
  const rounds = range(view.round).map((at) => ({ value: at + 1, text: String(at + 1) }));
  return panel(
    t("web.tour.games", { round: shown }),
    view.round > 1 &&
      choice({ key: "round", label: t("web.tour.rounds"), value: shown, values: rounds }, (round) =>
        page.showRound(round),
      ),
    h("ol", { class: "tour-games" }, ...view.games.map(item)),
    view.you.organiser && h("p", { class: "aside" }, t("web.tour.games.help")),
  );
}
