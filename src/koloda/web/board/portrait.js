/** A player's round picture, with the fool's cap and epaulettes if they have earned them. */

/** @import { Player } from "../types.js" */
import { emblem } from "../art/index.js";
import { classes, h, range } from "../lib/dom.js";

const TINTS = 6;

/** @param {Player & {stand_in?: boolean}} player */
export function portrait(player) {
  const { kind, name, fool, epaulettes, team } = player;
  const tint = team ?? Number(player.player?.replace(/\D/g, "") ?? 0) % TINTS;
  const played = kind === "bot" || player.stand_in;
  const initial = kind === "open" ? "" : [...name.toUpperCase()][0];
  return h(
    "span",
    {
      class: classes("portrait", kind, `tint-${tint}`, team !== null && `team-${team}`),
      "aria-hidden": "true",
    },
    h("span", { class: "avatar" }, played ? emblem("bot") : initial),
    fool && h("span", { class: "cap" }, emblem("cap")),
    ...range(epaulettes).map((at) => h("span", { class: `epaulette e${at}` }, emblem("epaulette"))),
  );
}
