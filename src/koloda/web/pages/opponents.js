/** The sheet in which a game's bots are picked, before there is a table. */

/** @import { Game } from "../types.js" */
/** @import { Bot, Setup } from "../lib/usual.js" */
import { botPortrait } from "../board/portrait.js";
import { h } from "../lib/dom.js";
import { gameNamed, t } from "../lib/i18n.js";
import { iconButton } from "../lib/icons.js";
import { notify } from "../lib/notice.js";
import { dismissSheet, openSheet, redrawSheet } from "../lib/sheet.js";
import { botsFor, changeUsual, usualSetup } from "../lib/usual.js";
import { button, menuItem } from "../lib/widgets.js";
import { characterName, levelName, opponentPicker } from "./opponent-picker.js";
import { ratedSwitch } from "./rated.js";

/** @type {(name: string, back?: () => void) => Promise<void>} */
export const chooseRules = (name, back) =>
  import("./usual-rules.js")
    .then(({ openUsualRules }) => openUsualRules(name, back))
    .catch(() => notify(t("web.offline")));

/** Teams sit alternately, and the first bot is on the player's left. */
export const isPartner = (/** @type {Setup} */ { options }, /** @type {number} */ at) =>
  Boolean(options.teams) && at % 2 === 1;

/** @type {(game: Game, bots: Bot[]) => string} */
export function botsInWords({ skill }, bots) {
  const alike = bots.every(({ level }) => level === bots[0].level);
  const names = bots.map(({ character }) => characterName(character)).join(", ");
  return skill && alike ? `${names} · ${levelName(bots[0].level)}` : names;
}

/** @type {(game: Game, setup: Setup) => HTMLElement} */
function stepper({ name, players: { least, most } }, { bots, options }) {
  const players = bots.length + 1;
  // Two against two, or three against three.
  const [step, fewest] = options.teams ? [2, 4] : [1, least];
  /** @type {(sign: "plus" | "minus", to: number) => HTMLElement} */
  const resize = (sign, to) => {
    const control = iconButton(sign, t(`web.seats.${sign}`), () => {
      changeUsual(name, { bots: botsFor(bots, to - 1) });
      redrawSheet();
    });
    control.toggleAttribute("data-repeats", true);
    control.disabled = to < fewest || to > most;
    return control;
  };
  return h(
    "div",
    { class: "how-many" },
    resize("minus", players - step),
    h("b", { "aria-live": "polite" }, t("web.home.seats", { count: players })),
    resize("plus", players + step),
  );
}

/** @type {(name: string, first?: number) => void} */
export function openOpponents(name, first = 0) {
  let wanted = first;
  openSheet("opponents", () => {
    const [game, setup] = [gameNamed(name), usualSetup(name)];
    const { bots } = setup;
    const seat = Math.min(wanted, bots.length - 1);
    /** One who is at the table already changes places, and keeps their level. */
    const choose = (/** @type {Bot} */ bot) => {
      const from = bots.findIndex(({ character }) => character === bot.character);
      const seated = [...bots];
      if (from < 0 || from === seat) seated[seat] = bot;
      else [seated[seat], seated[from]] = [bots[from], bots[seat]];
      changeUsual(name, { bots: seated });
      redrawSheet();
    };
    const seats = bots.map((bot, at) =>
      h(
        "button",
        {
          type: "button",
          "aria-pressed": String(at === seat),
          "data-key": `bot=${at}`,
          onclick: () => {
            wanted = at;
            redrawSheet();
          },
        },
        botPortrait(bot, game.skill),
        h("span", {}, characterName(bot.character)),
      ),
    );
    return {
      title: t(isPartner(setup, seat) ? "web.home.partner" : "web.opponent"),
      body: [
        bots.length > 1 &&
          h("div", { class: "bot-seats", role: "group", "aria-label": t("web.players") }, ...seats),
        opponentPicker({ value: bots[seat], rated: game.skill, game }, choose),
        ratedSwitch(game, "rated"),
        menuItem("usual-rules", "book", t("web.house_rules"), () =>
          chooseRules(name, () => openOpponents(name, seat)),
        ),
      ],
      footer: [
        stepper(game, setup),
        button("chosen", t("web.home.chosen"), dismissSheet, { look: "gold" }),
      ],
    };
  });
}
