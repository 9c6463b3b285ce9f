/** What Play will start, in a short line. */

/** @import { Game } from "../types.js" */
/** @import { Setup } from "../lib/usual.js" */
import { h } from "../lib/dom.js";
import { catalogue, t } from "../lib/i18n.js";
import { preferredSetup } from "../lib/settings.js";
import { changeUsual } from "../lib/usual.js";
import { inEffect } from "./rule-choice.js";

const USUAL_PACE = "normal";
const MOST_SAID = 3;

/** @type {(label: string, value: string) => string} */
const fact = (label, value) => `${label}: ${value.toLowerCase()}`;

/** @param {string | undefined} pace */
function paceFact(pace) {
  const named = catalogue.paces.find(({ name }) => name === pace && name !== USUAL_PACE);
  return named ? [fact(t("web.pace"), named.text)] : [];
}

/** @type {(game: Game, setup: Setup, shown: string[]) => string[]} */
function unusual(game, { options, clock, strict, hints, pace, rated }, shown) {
  const house = inEffect(game, options).flatMap(({ name, label, values }) => {
    const chosen = !shown.includes(name) && values.find(({ value }) => value === options[name]);
    return chosen ? [chosen.value === true ? label : fact(label, chosen.text)] : [];
  });
  return [
    ...(clock ? [t("web.home.clock", { seconds: clock })] : []),
    ...house,
    ...(strict ? [t("web.strict")] : []),
    ...(hints && !rated ? [t("web.coach.allow")] : []),
    ...paceFact(preferredSetup().pace ? undefined : pace),
  ];
}

/**
 * After `start`, each thing that is not the default, and a button that puts those back.
 * @param {Game} game
 * @param {Setup} setup
 * @param {string[]} start
 * @param {string[]} [shown] the house rules that have buttons of their own
 */
export function usualSummary(game, setup, start, shown = []) {
  const facts = unusual(game, setup, shown);
  const more = facts.length - MOST_SAID;
  const said =
    more > 1 ? [...facts.slice(0, MOST_SAID), t("web.home.more", { number: more })] : facts;
  const reset = () => {
    const kept = Object.entries(setup.options).filter(([name]) => shown.includes(name));
    const options = Object.fromEntries(kept);
    /** @type {HTMLElement | null} */ (
      document.querySelector(`[data-key="play-${game.name}"]`)
    )?.focus({ preventScroll: true });
    changeUsual(game.name, { options, clock: 0, strict: false, hints: false, pace: undefined });
  };
  return h(
    "p",
    { class: "usual" },
    h(
      "span",
      { id: `usual-${game.name}` },
      [
        ...start,
        ...(setup.rated ? [t("web.rated")] : []),
        ...said,
        ...paceFact(preferredSetup().pace),
      ].join(" · "),
    ),
    facts.length > 0 &&
      h(
        "button",
        { type: "button", "data-key": `reset-${game.name}`, onclick: reset },
        t("web.home.reset"),
      ),
  );
}
