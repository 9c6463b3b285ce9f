/** A row of games, of which one is on show. */

/** @import { Game } from "../../types.js" */
import { gamePicture } from "../../art/index.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

/** @type {(games: Game[], chosen: string, choose: (game: string) => unknown) => HTMLElement} */
export const gameChoice = (games, chosen, choose) =>
  h(
    "div",
    { class: "game-choice chips", role: "group", "aria-label": t("web.game") },
    ...games.map(({ name, title }) =>
      h(
        "button",
        {
          type: "button",
          "aria-pressed": String(name === chosen),
          "data-key": `game=${name}`,
          onclick: () => choose(name),
        },
        gamePicture(name),
        title,
      ),
    ),
  );
