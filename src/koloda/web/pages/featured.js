/** The game that leads the first page: its bots at the table, its variants, and Play. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Featured, Game, Variant } from "../types.js" */
/** @import { Setup } from "../lib/usual.js" */
import { characterFigure } from "../art/faces.js";
import { backdrop, heldCards } from "../art/stage.js";
import { stars } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { botsFor, changeUsual, usualSetup } from "../lib/usual.js";
import { playButtons, rulesButton } from "./game-tile.js";
import { characterLine, levelName } from "./opponent-picker.js";
import { botsInWords, isPartner, openOpponents } from "./opponents.js";
import { ratedSwitch } from "./rated.js";
import { usualSummary } from "./usual-summary.js";

/** @type {(setup: Setup, variant: Variant) => boolean} */
const isChosen = ({ options, bots }, variant) =>
  (variant.players ?? bots.length + 1) === bots.length + 1 &&
  Object.entries(variant.options).every(([name, value]) => (options[name] ?? false) === value);

/** @type {(game: Game, setup: Setup, label: string, variants: Variant[]) => HTMLElement} */
function variantButtons({ name }, setup, label, variants) {
  /** @param {Variant} variant */
  const choose = ({ options, players = setup.bots.length + 1 }) =>
    changeUsual(name, {
      options: { ...setup.options, ...options },
      bots: botsFor(setup.bots, players - 1),
    });
  const buttons = variants.map((variant) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": String(isChosen(setup, variant)),
        "data-key": `variant=${variant.name}`,
        onclick: () => choose(variant),
      },
      t(`web.variant.${variant.name}`),
      !variant.players && h("small", {}, t(`web.variant.${variant.name}.help`)),
    ),
  );
  return h("div", { class: "variants", role: "group", "aria-label": label }, ...buttons);
}

/** @type {(game: Game, setup: Setup) => HTMLElement} */
function cast({ name }, setup) {
  const alone = setup.bots.length === 1;
  const figures = setup.bots.map(({ character, level }, at) =>
    h(
      "div",
      { class: "figure", "data-key": `figure-${at}`, onclick: () => openOpponents(name, at) },
      characterFigure(character),
      heldCards(),
      !alone &&
        h("span", { class: "rank" }, isPartner(setup, at) && t("web.home.partner"), stars(level)),
    ),
  );
  return h(
    "div",
    { class: `figures ${alone ? "alone" : "several"}`, "aria-hidden": "true" },
    backdrop(alone ? setup.bots[0].character : undefined),
    alone && h("p", { class: "speech" }, characterLine(setup.bots[0].character)),
    ...figures,
  );
}

/** @type {(game: Game, setup: Setup) => HTMLElement} */
function namePlate(game, { bots, rated }) {
  const levels = [...new Set(bots.map(({ level }) => levelName(level, rated ? game : undefined)))];
  return h(
    "button",
    {
      type: "button",
      class: "name-plate",
      "data-key": `opponents-${game.name}`,
      onclick: () => openOpponents(game.name),
    },
    h(
      "span",
      { class: "caption" },
      h("b", {}, botsInWords({ ...game, skill: false }, bots)),
      h("small", {}, levels.length === 1 && stars(bots[0].level), levels.join(", ")),
    ),
    h("span", { class: "change" }, t("web.home.change"), icon("next")),
  );
}

/** @type {(game: Game, featured: Featured, corner: Child) => HTMLElement} */
export function featuredGame(game, { title, variants, companies }, corner) {
  const setup = usualSetup(game.name);
  const { bots } = setup;
  const [variant, company] = [variants, companies].map((all) =>
    all.find((one) => isChosen(setup, one)),
  );
  const shown = [...variants, ...(company ? companies : [])].flatMap((one) =>
    Object.keys(one.options),
  );
  const start = [
    variant ? t(`web.variant.${variant.name}`) : game.title,
    company ? t(`web.variant.${company.name}`) : t("web.home.seats", { count: bots.length + 1 }),
  ];
  return h(
    "section",
    { class: "featured paper", "aria-labelledby": `title-${game.name}` },
    h(
      "div",
      { class: "stage on-felt" },
      h(
        "div",
        { class: "stage-head" },
        h("h2", { id: `title-${game.name}` }, t(title)),
        corner,
        rulesButton(game),
      ),
      cast(game, setup),
      namePlate(game, setup),
    ),
    h(
      "div",
      { class: "featured-choices" },
      h("p", { class: "blurb" }, game.blurb),
      variantButtons(game, setup, t("web.home.variant"), variants),
      variantButtons(game, setup, t("web.players"), companies),
      playButtons(game),
      usualSummary(game, setup, start, shown),
      ratedSwitch(game),
    ),
  );
}
