/** The best at each game of skill, among the bots, whose ratings never move. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Leaderboard, Me } from "../../types.js" */
import { gamesInOrder } from "../../games/registry.js";
import { classes, h } from "../../lib/dom.js";
import { catalogue, t } from "../../lib/i18n.js";
import { nameTag } from "../../lib/names.js";
import { profile } from "../../lib/profile.js";
import { follow } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { levelName } from "../../pages/opponent-picker.js";
import { gameChoice } from "./game-choice.js";
import { publicSwitch } from "./own-page.js";
import { ClubPage } from "./page.js";
import { faceOf, nameOf, ratingFigure } from "./parts.js";

/** @typedef {{board: Leaderboard, me: Me}} Ranked */
/** @typedef {{rating: number, node: HTMLElement}} Row */

const rated = () => gamesInOrder().filter(({ skill }) => skill);

/** @type {(place: string, face: Child, name: string, note: Child, figure: Child) => Child[]} */
const cells = (place, face, name, note, figure) => [
  h("span", { class: "leader-place" }, place),
  face,
  h("span", { class: "caption" }, h("b", {}, nameTag(name)), h("small", {}, note)),
  figure,
];

/** @type {(ranked: Ranked) => Row[]} */
function rows({ board, me }) {
  const people = board.players.map((leader, at) => {
    const href = `?player=${leader.player}&game=${board.game}`;
    const note = t("web.score.deals", { count: leader.games });
    const line = cells(String(at + 1), faceOf(leader), nameOf(leader), note, ratingFigure(leader));
    const node = h(
      "li",
      { class: classes("person", leader.player === me.player && "yours") },
      h("a", { href, "data-key": `leader-${leader.player}`, onclick: follow(href) }, ...line),
    );
    return { rating: leader.rating, node };
  });
  const bots = Object.entries(board.bots).map(([level, rating]) => {
    const character = catalogue.characters.find((known) => known.level === level)?.id;
    const face = faceOf({ name: "", portrait: null, level, character });
    const figure = h("span", { class: "rating-figure" }, String(rating));
    const line = cells("", face, levelName(level), t("web.seat.any_bot"), figure);
    return { rating, node: h("li", { class: "landmark" }, ...line) };
  });
  const own = me.ratings[board.game];
  if (!own.games || board.players.some(({ player }) => player === me.player))
    return [...people, ...bots];
  const line = cells(
    "",
    faceOf(profile()),
    t("web.you"),
    t("web.me.leaders.unlisted"),
    ratingFigure(own),
  );
  return [...people, ...bots, { rating: own.rating, node: h("li", { class: "yours" }, ...line) }];
}

/** @extends {ClubPage<Ranked>} */
export class LeadersPage extends ClubPage {
  tab = "leaders";

  async fetch() {
    const wanted = this.query.get("game") ?? this.query.get("leaders");
    const { name } = rated().find(({ name }) => name === wanted) ?? rated()[0];
    const [board, me] = await Promise.all([api(`leaderboards/${name}`), api("me")]);
    return { board, me };
  }

  /** @param {Ranked} ranked */
  body(ranked) {
    const choose = (/** @type {string} */ game) => {
      this.choose("game", game);
      return this.load();
    };
    const sorted = rows(ranked).sort((a, b) => b.rating - a.rating);
    return [
      gameChoice(rated(), ranked.board.game, choose),
      h(
        "section",
        { class: "leaders panel" },
        !ranked.board.players.length && h("p", {}, t("web.me.leaders.none")),
        h("ul", { class: "own-rows" }, ...sorted.map(({ node }) => node)),
      ),
      h(
        "section",
        { class: "panel" },
        h("p", {}, t("web.me.leaders.help")),
        publicSwitch(ranked.me, () => this.load()),
      ),
    ];
  }
}

customElements.define("koloda-leaders", LeadersPage);
