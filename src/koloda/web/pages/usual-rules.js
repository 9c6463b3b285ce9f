/** The sheet in which a game's house rules are picked, before there is a table. */

/** @import { Bot } from "../lib/usual.js" */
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
  /** @type {Bot[] | undefined} Those at the table before a rule changed their number. */
  let earlier;
  /** @type {(changes: Record<string, Value>) => void} */
  const change = (changes) => {
    const { options: before, bots } = usualSetup(name);
    const options = { ...before, ...changes };
    // A rule such as teams needs its own number of players, for as long as it is on.
    const [had, has] = [before, options].map((rules) =>
      companies.find((company) =>
        Object.entries(company.options).some(([key, on]) => on && rules[key]),
      ),
    );
    let seated = bots;
    if (has?.players && !had) [earlier, seated] = [bots, botsFor(bots, has.players - 1)];
    else if (had && !has) seated = earlier ?? bots;
    changeUsual(name, { options, bots: seated });
    redrawSheet();
  };
  const drawing = () => ({
    title: t("web.house_rules"),
    body: ruleChoice(gameNamed(name), usualSetup(name).options, change),
    footer: [button("rules-chosen", t("web.home.chosen"), dismissSheet, { look: "gold" })],
  });
  openSheet("usual-rules", drawing, back);
}
