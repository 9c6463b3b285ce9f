/** A game and its house rules, in a few words. */

/** @import { Value } from "../../types.js" */
import { folderOf } from "../../games/registry.js";
import { gameNamed, t } from "../../lib/i18n.js";
import { inEffect } from "../../pages/rule-choice.js";

/** @typedef {Record<string, Value>} Options Those that are not the usual ones. */

/**
 * The variants that the first page names, which are also those of a quick game.
 * @type {(game: string, options: Options) => Options}
 */
export function namedOptions(game, options) {
  const { variants = [], companies = [] } = folderOf(game).featured ?? {};
  const named = [...variants, ...companies].flatMap((one) => Object.keys(one.options));
  return Object.fromEntries(
    Object.entries(options).filter(([key, on]) => on && named.includes(key)),
  );
}

/** @type {(game: string, options: Options, players: number) => string[]} */
export function rulesLine(game, options, players) {
  const { variants = [], companies = [] } = folderOf(game).featured ?? {};
  const [variant, company] = [variants, companies].map((all) =>
    all.find(
      (one) =>
        (one.players ?? players) === players &&
        Object.entries(one.options).every(([key, value]) => (options[key] ?? false) === value),
    ),
  );
  const said = { ...variant?.options, ...company?.options };
  const others = inEffect(gameNamed(game), options).flatMap(({ name, label, values }) => {
    const value = values.find(({ value }) => value === options[name]);
    return value && !(name in said) ? [`${label}: ${value.text}`] : [];
  });
  return [
    variant ? t(`web.variant.${variant.name}`) : gameNamed(game).title,
    company ? t(`web.variant.${company.name}`) : t("web.home.seats", { count: players }),
    ...others,
  ];
}
