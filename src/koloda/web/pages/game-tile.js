/** A game on the first page. */

/** @import { Game } from "../types.js" */
import { gamePicture } from "../art/index.js";
import { botPortrait } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon, iconButton } from "../lib/icons.js";
import { usualSetup } from "../lib/usual.js";
import { button, link } from "../lib/widgets.js";
import { quickButton } from "./finding-buttons.js";
import { makeTable } from "./new-table.js";
import { botsInWords, openOpponents } from "./opponents.js";
import { openRules } from "./rules.js";
import { usualSummary } from "./usual-summary.js";

const MOST_FACES = 3;

/** @param {Game} game */
export function playButtons(game) {
  const { name } = game;
  const start = (/** @type {boolean} */ start) => () => makeTable({ game: name, start });
  const play = button(`play-${name}`, t("web.home.bots"), start(true), {
    look: "gold",
    icon: "play",
  });
  const host = button(`host-${name}`, t("web.home.friends"), start(false), { icon: "people" });
  play.setAttribute("aria-describedby", `title-${name} usual-${name}`);
  host.setAttribute("aria-describedby", `title-${name}`);
  return h("div", { class: "game-buttons" }, play, quickButton(game), host);
}

/** @param {Game} game */
export const rulesButton = ({ name, title }) =>
  iconButton("book", t("web.rules.of", { game: title }), () => openRules(name), `rules-${name}`);

/** @param {Game} game */
export function lessonLink({ name, lesson }) {
  if (!lesson) return null;
  const learn = link(`?learn=${name}`, t("web.learn"), "school");
  learn.setAttribute("aria-describedby", `title-${name}`);
  return learn;
}

/** @param {Game} game */
export function gameTile(game) {
  const { name, title, blurb, skill } = game;
  const setup = usualSetup(name);
  const { bots } = setup;
  const change = h(
    "button",
    {
      type: "button",
      class: "faces",
      "aria-label": t("web.home.change.for", { game: title }),
      title: t("web.home.change"),
      "data-key": `opponents-${name}`,
      onclick: () => openOpponents(name),
    },
    ...bots.slice(0, MOST_FACES).map((bot) => botPortrait(bot, skill && bots.length === 1)),
    icon("next"),
  );
  const company =
    bots.length > MOST_FACES
      ? t("web.home.seats", { count: bots.length + 1 })
      : botsInWords(game, bots);
  return h(
    "li",
    { class: "game", "data-key": `game-${name}` },
    h(
      "div",
      { class: "picture", onclick: () => makeTable({ game: name, start: true }) },
      gamePicture(name),
    ),
    h(
      "div",
      { class: "game-text" },
      h("h2", { id: `title-${name}` }, title),
      h("p", {}, blurb),
      lessonLink(game),
    ),
    h("div", { class: "company" }, change, usualSummary(game, setup, [company]), rulesButton(game)),
    playButtons(game),
  );
}
