/** Picking a bot: who it is, and how well it plays. */

/** @import { Game } from "../types.js" */
/** @import { Bot } from "../lib/usual.js" */
import { botPortrait, stars } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { catalogue, t } from "../lib/i18n.js";

/** @param {number} character */
export const characterName = (character) =>
  catalogue.characters.find(({ id }) => id === character)?.name ?? "";

/** @param {number} character */
export const characterLine = (character) => t(`web.character.${character}`);

/** @type {(level: string, game?: Game) => string} With its rating at that game. */
export const levelName = (level, game) =>
  [catalogue.levels.find(({ name }) => name === level)?.text, game?.bot_ratings[level]]
    .filter(Boolean)
    .join(" ");

/** @param {{level: string}} bot */
const strength = ({ level }) => catalogue.levels.findIndex(({ name }) => name === level);

/**
 * A character comes at the level that it is known for, which can then be changed.
 * @param {{value: Bot | null, taken?: number[], rated?: boolean, game: Game}} seat `rated`: levels differ here
 * @param {(bot: Bot) => unknown} choose
 */
export function opponentPicker({ value, taken = [], rated = true, game }, choose) {
  const cast = [...catalogue.characters].sort((a, b) => strength(a) - strength(b));
  const faces = cast.map(({ id, name, level: usual }) => {
    const chosen = id === value?.character;
    const level = value && (chosen || !rated) ? value.level : usual;
    return h(
      "button",
      {
        type: "button",
        "aria-pressed": String(chosen),
        "aria-label": rated ? `${name}, ${levelName(level)}` : name,
        "data-key": `character=${id}`,
        disabled: !chosen && taken.includes(id),
        onclick: () => choose({ character: id, level }),
      },
      botPortrait({ character: id, level }, rated),
      h("span", {}, name),
    );
  });
  /** @type {(bot: Bot) => HTMLElement[]} */
  const levels = (bot) =>
    catalogue.levels.map(({ name, text }) =>
      h(
        "button",
        {
          type: "button",
          "aria-pressed": String(name === bot.level),
          "data-key": `level=${name}`,
          onclick: () => choose({ ...bot, level: name }),
        },
        stars(name),
        h("span", {}, text),
        h("small", { title: t("web.rating") }, String(game.bot_ratings[name] ?? "")),
      ),
    );
  return h(
    "div",
    { class: "opponent-picker" },
    h("div", { class: "cast", role: "group", "aria-label": t("web.opponent") }, ...faces),
    h("p", { class: "saying", "aria-live": "polite" }, value && characterLine(value.character)),
    value &&
      rated &&
      h(
        "div",
        { class: "levels", role: "group", "aria-label": t("web.opponent.level") },
        ...levels(value),
      ),
  );
}
