/** A player's round picture, with a bot's level, and the cap and epaulettes if they are earned. */

/** @import { Player } from "../types.js" */
/** @import { Profile } from "../lib/profile.js" */
/** @import { Bot } from "../lib/usual.js" */
import { characterFace, personFace } from "../art/faces.js";
import { emblem } from "../art/index.js";
import { classes, h, range } from "../lib/dom.js";
import { catalogue } from "../lib/i18n.js";
import { lettersOf } from "../lib/profile.js";

const TINTS = 6;

/** @param {string} name */
export function initialOf(name) {
  const [first = "?"] = lettersOf(name.trim());
  return lettersOf(first.toUpperCase())[0];
}

/** One for the weakest level, and one more for each above it. The server's owner's bots have none. */
export function stars(/** @type {string} */ level) {
  const at = catalogue.levels.findIndex(({ name }) => name === level);
  const count = level.includes(":") ? 0 : at + 1;
  return h("span", { class: "stars", "aria-hidden": "true" }, ...range(count).map(() => h("i")));
}

/** @param {Partial<Player> & {name: string, left?: boolean}} player */
function face({ kind, name, character, portrait, left }) {
  if (kind === "open") return null;
  if (kind !== "bot" || left)
    return personFace(portrait ?? -1) ?? h("span", { class: "initial" }, initialOf(name));
  // A lesson knows its bots only by name.
  const id = character ?? catalogue.characters.find((known) => known.name === name)?.id;
  return characterFace(id ?? -1) ?? emblem("bot");
}

/**
 * @param {Partial<Player> & {name: string, stand_in?: boolean, left?: boolean}} player
 * @param {{rated?: boolean}} [how] `rated`: whether a bot's level matters in this game
 */
export function portrait(player, { rated = true } = {}) {
  const { kind, level, fool, epaulettes = 0, team = null } = player;
  const tint = team ?? Number(player.player?.replace(/\D/g, "") ?? 0) % TINTS;
  const standIn = player.stand_in || player.left;
  return h(
    "span",
    {
      class: classes("portrait", kind, `tint-${tint}`, team !== null && `team-${team}`),
      "aria-hidden": "true",
    },
    h("span", { class: "avatar", inert: true }, face(player)),
    fool && h("span", { class: "cap" }, emblem("cap")),
    ...range(epaulettes).map((at) => h("span", { class: `epaulette e${at}` }, emblem("epaulette"))),
    standIn ? h("span", { class: "stand-in" }, emblem("bot")) : rated && level && stars(level),
  );
}

/** @param {Profile} person */
export const personPortrait = (person) => portrait({ ...person, kind: "person" });

/** @type {(bot: Bot, rated?: boolean) => HTMLElement} */
export const botPortrait = (bot, rated) => portrait({ ...bot, kind: "bot", name: "" }, { rated });
