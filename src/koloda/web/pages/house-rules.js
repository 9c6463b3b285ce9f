/** The host's settings: the rules, which wait for the next deal, and the timing, which does not. */

/** @import { Child } from "../lib/dom.js" */
/** @import { TablePage } from "./table.js" */
import { gamesInOrder } from "../games/registry.js";
import { catalogue, gameNamed, t } from "../lib/i18n.js";
import { choice, factList, panel, toggle } from "../lib/widgets.js";
import { ruleChoice } from "./rule-choice.js";
import { clockText, houseFacts, timingFacts } from "./rules.js";

/** @type {(page: TablePage, field: string) => (value: unknown) => unknown} */
const setter = (page, field) => (value) => page.send({ type: "setup", [field]: value });

/** @type {(page: TablePage, key: "gentle" | "hints" | "strict" | "rated", label: string, help: string) => HTMLElement} */
const flag = (page, key, label, help) =>
  toggle({ key, label, help, value: page.state.table[key] }, setter(page, key));

/** @type {(page: TablePage, note?: Child) => HTMLElement} */
export function rulesPanel(page, note) {
  const { table, you } = page.state;
  const game = gameNamed(table.game);
  const people = table.seats.flatMap(({ person }) => person ?? []);
  const [ratable, shared] = [game.skill && !table.gentle, new Set(people).size < people.length];
  const rated = table.rated && ratable && !shared;
  if (!you.can.includes("setup")) {
    const facts = factList([
      [t("web.game"), game.title],
      ...houseFacts(game, table.options, { ...table, rated }),
    ]);
    return panel(t("web.house_rules"), note, facts);
  }
  const games = gamesInOrder().map(({ name, title }) => ({ value: name, text: title }));
  // `players` is left out, so the server adds the seats that a rule needs.
  const options = ruleChoice(game, table.options, setter(page, "options"));
  return panel(
    t("web.house_rules"),
    note,
    choice(
      { key: "game", label: t("web.game"), value: table.game, values: games },
      setter(page, "game"),
    ),
    ...options,
    game.gentle && flag(page, "gentle", t("web.gentle"), t("web.gentle.help")),
    ratable &&
      flag(page, "rated", t("web.rated"), t(shared ? "web.rated.shared" : "web.rated.help")),
    !rated && flag(page, "hints", t("web.coach.allow"), t("web.coach.allow.help")),
  );
}

/** @type {(page: TablePage, note?: Child) => HTMLElement} */
export function timingPanel(page, note) {
  const { table, deal, you } = page.state;
  const fixed = deal?.contest && !deal.outcome;
  if (!you.can.includes("setup")) return panel(t("web.timing"), factList(timingFacts(table)));
  const clocks = catalogue.clocks.map((value) => ({ value, text: clockText(value) }));
  const paces = catalogue.paces.map(({ name, text }) => ({ value: name, text }));
  const clock = {
    key: "clock",
    label: t("web.clock"),
    help: t(table.rated ? "web.rated.clock" : "web.clock.help"),
  };
  return panel(
    t("web.timing"),
    note,
    choice(
      { key: "pace", label: t("web.pace"), value: table.pace, values: paces },
      setter(page, "pace"),
    ),
    !table.gentle &&
      !fixed &&
      choice({ ...clock, value: table.clock, values: clocks }, setter(page, "clock")),
    fixed
      ? factList(timingFacts(table).slice(1))
      : flag(page, "strict", t("web.strict"), t("web.strict.help")),
  );
}
