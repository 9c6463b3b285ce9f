/** The game that leads the first page: its bots at the table, its variants, and Play. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Featured, Game, RuleSet, Variant } from "../types.js" */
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
import { botsInWords, chooseRules, isPartner, openOpponents } from "./opponents.js";
import { ratedSwitch } from "./rated.js";
import { ruleSetOf } from "./rule-choice.js";
import { usualSummary } from "./usual-summary.js";

/** @type {(setup: Setup, variant: Variant) => boolean} */
const isChosen = ({ options, bots }, variant) =>
  (variant.players ?? bots.length + 1) === bots.length + 1 &&
  Object.entries(variant.options).every(([name, value]) => (options[name] ?? false) === value);

/** @type {(variants: Variant[]) => string[]} */
const switchesOf = (variants) => variants.flatMap(({ options }) => Object.keys(options));

/** @type {(options: Setup["options"], names: string[]) => Setup["options"]} */
const without = (options, names) =>
  Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));

/**
 * The named set of rules in force, in any company, unless one of the buttons stands for it.
 * @type {(game: Game, setup: Setup, featured: Featured) => RuleSet | undefined}
 */
function otherSet(game, { options }, { variants, companies }) {
  const set = ruleSetOf(game, without(options, switchesOf(companies)));
  return Object.keys(without(set?.options ?? {}, switchesOf(variants))).length ? set : undefined;
}

/** @type {(game: Game, set?: RuleSet) => HTMLElement} */
const moreButton = ({ name }, set) =>
  h(
    "button",
    {
      type: "button",
      "aria-pressed": String(Boolean(set)),
      "data-key": "variant=more",
      onclick: () => chooseRules(name),
    },
    t("web.home.more_rules"),
    h("small", {}, set?.title ?? t("web.home.more_rules.help")),
  );

/**
 * @param {Game} game
 * @param {Setup} setup
 * @param {string} label
 * @param {Variant[]} variants
 * @param {{set?: RuleSet}} [more] a last button for the other rules; its `set` gives way to any variant
 */
function variantButtons(game, setup, label, variants, more) {
  const kept = without(setup.options, Object.keys(more?.set?.options ?? {}));
  /** @param {Variant} variant */
  const choose = ({ options, players = setup.bots.length + 1 }) =>
    changeUsual(game.name, {
      options: { ...kept, ...options },
      bots: botsFor(setup.bots, players - 1),
    });
  const buttons = variants.map((variant) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": String(!more?.set && isChosen(setup, variant)),
        "data-key": `variant=${variant.name}`,
        onclick: () => choose(variant),
      },
      t(`web.variant.${variant.name}`),
      !variant.players && h("small", {}, t(`web.variant.${variant.name}.help`)),
    ),
  );
  const last = more && moreButton(game, more.set);
  return h("div", { class: "variants", role: "group", "aria-label": label }, ...buttons, last);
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
export function featuredGame(game, featured, corner) {
  const { title, variants, companies } = featured;
  const setup = usualSetup(game.name);
  const set = otherSet(game, setup, featured);
  const { bots } = setup;
  const [variant, company] = [variants, companies].map((all) =>
    all.find((one) => isChosen(setup, one)),
  );
  const shown = [
    ...switchesOf([...variants, ...(company ? companies : [])]),
    ...Object.keys(set?.options ?? {}),
  ];
  const start = [
    set?.title ?? (variant ? t(`web.variant.${variant.name}`) : game.title),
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
      variantButtons(game, setup, t("web.home.variant"), variants, { set }),
      variantButtons(game, setup, t("web.players"), companies),
      playButtons(game),
      usualSummary(game, setup, start, shown),
      ratedSwitch(game),
    ),
  );
}
