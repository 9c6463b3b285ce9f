/** How a game is played, and the house rules in force at a table. */

/** @import { Game, Option, RuleSet, Table, Value } from "../types.js" */
/** @import { TablePage } from "./table.js" */
import { respell } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { openSheet, redrawSheet } from "../lib/sheet.js";
import { factList } from "../lib/widgets.js";
import { api } from "../net/api.js";
import { inEffect, ruleSetOf } from "./rule-choice.js";

/** @param {number} seconds */
export const clockText = (seconds) =>
  seconds ? t("web.clock.seconds", { seconds }) : t("web.clock.none");

/** @typedef {[string, string][]} Facts */

/** @param {boolean} on */
const yesOrNo = (on) => t(on ? "web.yes" : "web.no");

/** @type {(set?: RuleSet) => Facts} */
const setFact = (set) => (set ? [[t("web.rules.set"), set.title]] : []);

/** @type {(shown: Option[], options: Record<string, Value>) => Facts} */
export const optionFacts = (shown, options) =>
  shown.map(({ name, label, values }) => [
    label,
    values.find(({ value }) => value === options[name])?.text ?? String(options[name]),
  ]);

/** @type {(game: Game, options: Record<string, Value>, table: {hints: boolean, rated?: boolean}) => Facts} */
export const houseFacts = (game, options, { hints, rated }) => [
  ...setFact(ruleSetOf(game, options)),
  ...optionFacts(inEffect(game, options), options),
  rated ? [t("web.rated"), t("web.rated.terms")] : [t("web.coach.allow"), yesOrNo(hints)],
];

/** @type {(table: Table) => Facts} */
export const timingFacts = ({ pace, clock, strict, gentle }) => [
  [t("web.pace"), catalogue.paces.find(({ name }) => name === pace)?.text ?? pace],
  [t("web.clock"), clockText(gentle ? 0 : clock)],
  [t("web.strict"), yesOrNo(strict)],
];

/** Those of the deal on the table, which may differ from the next one's. */
export function openTableRules(/** @type {TablePage} */ page) {
  const name = page.state.deal?.game ?? page.state.table.game;
  return openRules(name, () => {
    const { table, deal } = page.state;
    return factList([
      ...houseFacts(gameNamed(name), deal?.view?.options ?? table.options, deal ?? table),
      ...timingFacts({ ...table, gentle: (deal ?? table).gentle }),
    ]);
  });
}

/**
 * @param {string} name the game's
 * @param {() => HTMLElement} [inForce]
 */
export async function openRules(name, inForce) {
  /** @type {{heading: string, paragraphs: string[]}[]} */
  let sections = [];
  openSheet("rules", () => ({
    title: gameNamed(name).title,
    body: [
      h("p", { class: "intro" }, gameNamed(name).blurb),
      inForce && h("h3", {}, t("web.rules.in_force")),
      inForce?.(),
      ...sections.flatMap(({ heading, paragraphs }) =>
        paragraphs.length
          ? [h("h3", {}, heading), ...paragraphs.map((text) => h("p", {}, respell(text)))]
          : [],
      ),
    ],
  }));
  try {
    ({ sections } = await api(`rules/${name}`));
    redrawSheet();
  } catch (refusal) {
    notify(/** @type {Error} */ (refusal).message);
  }
}
