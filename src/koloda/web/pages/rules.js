/** How a game is played, and the house rules in force at a table. */

/** @import { Game, Table, Value } from "../types.js" */
import { respell } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { notify } from "../lib/notice.js";
import { openSheet, redrawSheet } from "../lib/sheet.js";
import { factList } from "../lib/widgets.js";
import { api } from "../net/api.js";

/** @param {number} seconds */
export const clockText = (seconds) =>
  seconds ? t("web.clock.seconds", { seconds }) : t("web.clock.none");

/** @type {(game: Game, options: Record<string, Value>, table: Table) => HTMLElement} */
export function rulesInForce(game, options, table) {
  /** @type {[string, string][]} */
  const house = game.options.map(({ name, label, values }) => [
    label,
    values.find(({ value }) => value === options[name])?.text ?? String(options[name]),
  ]);
  return factList([
    ...house,
    [t("web.coach.allow"), t(table.hints ? "web.yes" : "web.no")],
    [t("web.clock"), clockText(table.gentle ? 0 : table.clock)],
    [t("web.strict"), t(table.strict ? "web.yes" : "web.no")],
    [t("web.pace"), catalogue.paces.find(({ name }) => name === table.pace)?.text ?? table.pace],
  ]);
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
