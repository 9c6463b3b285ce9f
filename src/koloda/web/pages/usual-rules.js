/** The sheet in which a game's house rules are picked, before there is a table. */

/** @import { Value } from "../types.js" */
import { folderOf } from "../games/registry.js";
import { gameNamed, t } from "../lib/i18n.js";
import { dismissSheet, openSheet, redrawSheet } from "../lib/sheet.js";
import { botsFor, changeUsual, usualSetup } from "../lib/usual.js";
import { button } from "../lib/widgets.js";
import { ruleChoice } from "./rule-choice.js";

/** @type {(name: string, back?: () => void) => void} */
export function openUsualRules(name, back) {
  const companies = folderOf(name).featured?.companies ?? [];
  /** @type {(changes: Record<string, Value>) => void} */
  const change = (changes) => {
    const { options: before, bots } = usualSetup(name);
    const options = { ...before, ...changes };
    // A rule such as teams needs its own number of players.
    const { players = bots.length + 1 } =
      companies.find((company) =>
        Object.entries(company.options).some(([key, on]) => on && options[key] && !before[key]),
      ) ?? {};
    changeUsual(name, { options, bots: botsFor(bots, players - 1) });
    redrawSheet();
  };
  const drawing = () => ({
    title: t("web.house_rules"),
    body: ruleChoice(gameNamed(name), usualSetup(name).options, change),
    footer: [button("rules-chosen", t("web.home.chosen"), dismissSheet, { look: "gold" })],
  });
  openSheet("usual-rules", drawing, back);
}
