/** Choosing house rules: the game's named sets first, and its switches folded beneath them. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Game, Option, RuleSet, Value } from "../types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { choice, toggle } from "../lib/widgets.js";

/** @typedef {Record<string, Value>} Options Any that is left out has its default. */

/** @type {(game: Game, options: Options) => Option[]} Without those that would change nothing. */
export const inEffect = (game, options) =>
  game.options.filter(({ needs }) => !needs || options[needs]);

/** @type {(game: Game, options: Options) => RuleSet | undefined} */
export const ruleSetOf = (game, options) =>
  game.rule_sets.find((set) =>
    inEffect(game, options).every(
      ({ name, default: usual }) => (options[name] ?? usual) === (set.options[name] ?? usual),
    ),
  );

/**
 * @param {Game} game
 * @param {Options} options
 * @param {(changes: Options) => unknown} change
 * @param {(name: string, value: Value) => boolean} [fits] whether a value may be offered
 * @returns {Child[]}
 */
export function ruleChoice(game, options, change, fits = () => true) {
  const offered = inEffect(game, options).flatMap((option) => {
    const values = option.values.filter(({ value }) => fits(option.name, value));
    const value = options[option.name] ?? option.default;
    return values.length > 1 ? [{ ...option, key: option.name, value, values }] : [];
  });
  const switches = offered.map(({ value, ...option }) => {
    const choose = (/** @type {Value} */ chosen) => change({ [option.name]: chosen });
    return typeof value === "boolean"
      ? toggle({ ...option, value }, choose)
      : choice({ ...option, value }, choose);
  });
  if (!game.rule_sets.length) return switches;

  const chosen = ruleSetOf(game, options);
  const defaults = Object.fromEntries(game.options.map((option) => [option.name, option.default]));
  const sets = game.rule_sets
    .filter((set) => Object.entries(set.options).every(([name, value]) => fits(name, value)))
    .map((set) =>
      h(
        "button",
        {
          type: "button",
          "aria-pressed": String(set === chosen),
          "data-key": `rules=${set.name}`,
          onclick: () => change({ ...defaults, ...set.options }),
        },
        h("b", {}, set.title),
        h("small", {}, set.help),
      ),
    );
  const own = offered
    .filter(({ value, default: usual }) => !chosen && value !== usual)
    .map(({ label, value, values }) => {
      const text = values.find((one) => one.value === value)?.text.toLowerCase();
      return value === true ? label : `${label}: ${text}`;
    });
  return [
    h("div", { class: "rule-sets", role: "group", "aria-label": t("web.house_rules") }, ...sets),
    h(
      "details",
      { class: "switches" },
      h(
        "summary",
        { "data-key": "switches" },
        t("web.rules.switches"),
        own.length > 0 && h("small", {}, own.join(" · ")),
      ),
      ...switches,
    ),
  ];
}
