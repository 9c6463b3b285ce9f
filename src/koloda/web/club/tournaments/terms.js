/** What is played and how: choices for the organiser, and facts for everyone else. */

/** @import { LivePage } from "./live-page.js" */
import { gamesInOrder } from "../../games/registry.js";
import { h } from "../../lib/dom.js";
import { catalogue, gameNamed, t } from "../../lib/i18n.js";
import { button, choice, factList, panel, toggle } from "../../lib/widgets.js";
import { inEffect, ruleChoice } from "../../pages/rule-choice.js";
import { clockText, openRules, optionFacts } from "../../pages/rules.js";

/**
 * @param {{key: string, label: string, value: string, placeholder?: string}} field
 * @param {HTMLElement} action
 * @param {(text: string) => unknown} submit
 */
export function textForm({ key, label, value, placeholder }, action, submit) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return submit(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("text")));
  };
  const field = { type: "text", name: "text", value, placeholder, "data-key": key };
  const input = h("input", { ...field, autocomplete: "off" });
  return h("form", { class: "name-form", onsubmit }, h("label", {}, label, input), action);
}

/** @type {(value: string, action: string, look: string, submit: (title: string) => unknown) => HTMLElement} */
export const titleForm = (value, action, look, submit) =>
  textForm(
    { key: "title", label: t("web.tour.title"), value, placeholder: t("web.tour.title.example") },
    h("button", { class: `button ${look}`, "data-key": "title-go" }, action),
    submit,
  );

/** @param {LivePage} page */
export function termsPanel(page) {
  const { terms, values, you, round, finished } = page.view;
  const game = gameNamed(terms.game);
  const set = (/** @type {string} */ field) => (/** @type {unknown} */ value) =>
    page.send("PATCH", "", { [field]: value });
  /** @type {(key: "rated" | "strict", label: string, help: string) => HTMLElement} */
  const flag = (key, label, help) => toggle({ key, label, help, value: terms[key] }, set(key));
  const yesOrNo = (/** @type {boolean} */ on) => t(on ? "web.yes" : "web.no");
  const runs = you.organiser && !finished;

  const facts = () => {
    const changed = inEffect(game, terms.options).filter(
      (option) => option.default !== terms.options[option.name],
    );
    /** @type {[string, string][]} */
    const timing = [
      [t("web.clock"), clockText(terms.clock)],
      [t("web.strict"), yesOrNo(terms.strict)],
    ];
    return factList([
      [t("web.game"), game.title],
      [t("web.tour.system"), t(`web.tour.system.${terms.system}`)],
      ...optionFacts(changed, terms.options),
      [t("web.tour.rated"), yesOrNo(terms.rated)],
      ...(runs ? [] : timing),
    ]);
  };

  const choices = () => {
    const systems = ["swiss", "all"].map((value) => ({
      value,
      text: t(`web.tour.system.${value}`),
    }));
    const games = gamesInOrder()
      .filter(({ players }) => players.least <= 2)
      .map(({ name, title }) => ({ value: name, text: title }));
    const house = ruleChoice(game, terms.options, set("options"), (name, value) =>
      values[name]?.includes(value),
    );
    const system = { key: "system", label: t("web.tour.system"), value: terms.system };
    const help = t(`web.tour.system.${terms.system}.help`);
    return [
      choice({ ...system, help, values: systems }, set("system")),
      choice({ key: "game", label: t("web.game"), value: terms.game, values: games }, set("game")),
      h("details", {}, h("summary", {}, t("web.house_rules")), ...house),
      game.skill && flag("rated", t("web.tour.rated"), t("web.tour.rated.help")),
    ];
  };

  const clocks = catalogue.clocks
    .filter(Boolean)
    .map((value) => ({ value, text: clockText(value) }));
  const clock = { key: "clock", label: t("web.clock"), help: t("web.tour.clock.help") };
  return panel(
    t("web.tour.terms"),
    you.organiser && titleForm(terms.title, t("web.save"), "", set("title")),
    ...(runs && !round ? choices() : [facts()]),
    runs && choice({ ...clock, value: terms.clock, values: clocks }, set("clock")),
    runs && flag("strict", t("web.strict"), t("web.strict.help")),
    !runs && !finished && h("p", { class: "aside" }, t("web.tour.clock.help")),
    button("rules", t("web.rules"), () => openRules(terms.game), { icon: "book" }),
  );
}
