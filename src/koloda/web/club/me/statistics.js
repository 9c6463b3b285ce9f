/** The statistics of each game: a player's own, and those of one who has made them public. */

/** @import { Child } from "../../lib/dom.js" */
/** @import { Profile, Statistics } from "../../types.js" */
import { gamesInOrder } from "../../games/registry.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { nameTag } from "../../lib/names.js";
import { link } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { gameChoice } from "./game-choice.js";
import { gameStatistics } from "./game-statistics.js";
import { ClubPage, emptyNote, playLink } from "./page.js";
import { faceOf, nameOf } from "./parts.js";

/** @type {(page: ClubPage<any>, all: Statistics, none: Child) => Child[]} */
function chosenGame(page, { games }, none) {
  const wanted = page.query.get("game");
  const counted = (/** @type {string} */ name) => games.find(({ game }) => game === name);
  const offered = gamesInOrder().filter(({ name }) => counted(name) || name === wanted);
  const { name } = offered.find(({ name }) => name === wanted) ?? offered[0] ?? {};
  const choose = (/** @type {string} */ game) => {
    page.choose("game", game);
    page.draw();
  };
  const shown = counted(name);
  return [name && gameChoice(offered, name, choose), shown ? gameStatistics(shown) : none];
}

/** @extends {ClubPage<Statistics>} */
export class StatisticsPage extends ClubPage {
  tab = "statistics";

  fetch() {
    return api("me/statistics");
  }

  /** @param {Statistics} all */
  body(all) {
    return [
      ...chosenGame(this, all, emptyNote(t("web.me.statistics.none"), playLink())),
      h("p", { class: "footnote" }, t("web.me.statistics.left_out")),
    ];
  }
}

/** @extends {ClubPage<Profile>} */
export class PlayerPage extends ClubPage {
  heading() {
    return t("web.me.title.player");
  }

  fetch() {
    return api(`players/${encodeURIComponent(this.query.get("player") || "-")}`);
  }

  /** @param {Profile} player */
  body(player) {
    return [
      h(
        "section",
        { class: "own-hero on-felt" },
        faceOf(player),
        h(
          "div",
          { class: "caption" },
          h("h2", {}, nameTag(nameOf(player))),
          link("?leaders", t("web.me.tab.leaders"), "cup"),
        ),
      ),
      ...chosenGame(this, player, emptyNote(t("web.me.player.none"))),
    ];
  }
}

customElements.define("koloda-statistics", StatisticsPage);
customElements.define("koloda-player", PlayerPage);
