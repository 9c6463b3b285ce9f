/** Waiting for a quick game. It is a sheet, so Back cancels it and never returns to it. */

/** @import { Seek } from "../../protocol.js" */
/** @import { Wanted } from "./search.js" */
import { botPortrait, personPortrait } from "../../board/portrait.js";
import { loadLayout } from "../../games/registry.js";
import { h, range } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { gameNamed, t } from "../../lib/i18n.js";
import { announce, notify } from "../../lib/notice.js";
import { profile } from "../../lib/profile.js";
import { preferredSetup } from "../../lib/settings.js";
import { closeSheet, dismissSheet, openSheet, redrawSheet } from "../../lib/sheet.js";
import { sound } from "../../lib/sound.js";
import { botsFor, usualSetup } from "../../lib/usual.js";
import { vibrate } from "../../lib/vibration.js";
import { stayAwake } from "../../lib/wake-lock.js";
import { button } from "../../lib/widgets.js";
import { api } from "../../net/api.js";
import { levelName } from "../../pages/opponent-picker.js";
import { namedOptions, rulesLine } from "./rules-line.js";
import { Search } from "./search.js";

const BOT_AFTER = 15;

/** @param {string} game */
export const seekAsUsual = (game) =>
  openSeek({ game, options: namedOptions(game, usualSetup(game).options) });

/** @param {Seek} seek */
const botsOf = ({ players, level }) => botsFor([], players - 1, level);

/** @type {(seek: Seek, play: () => unknown) => HTMLElement} */
function botOffer(seek, play) {
  const [bots, { skill }] = [botsOf(seek), gameNamed(seek.game)];
  const who = bots.length > 1 ? "many" : "one";
  const level = levelName(seek.level).toLowerCase();
  return h(
    "div",
    { class: "callout bot-offer" },
    botPortrait(bots[0], skill),
    h("p", {}, t("web.seek.nobody"), " ", skill && t(`web.seek.level.${who}`, { level })),
    button("seek-bot", t(`web.seek.bot.${who}`), play, { look: "gold" }),
  );
}

/** @type {(seek: Seek) => Promise<{id: string}>} */
function tableWithBots(seek) {
  const { game, options, players } = seek;
  const terms = { bots: botsOf(seek), rated: gameNamed(game).skill, start: true };
  return api("tables", { game, options, players, ...terms, ...profile(), ...preferredSetup() });
}

/**
 * @param {Wanted} wanted
 * @param {{note?: string, back?: () => void}} [how] `back` is where cancelling leads
 */
export function openSeek(wanted, { note, back } = {}) {
  const [life, began] = [new AbortController(), Date.now()];
  const seconds = () => Math.floor((Date.now() - began) / 1000);
  /** @param {string} table */
  const found = (table) => {
    sound("turn");
    vibrate("nudge");
    navigate(table);
  };
  /** @param {string} why */
  const end = (why) => {
    dismissSheet();
    notify(why);
  };
  const search = new Search(wanted, {
    changed: redrawSheet,
    found,
    ended: ({ code, message }) => end(code === "not_found" ? t("web.seek.elsewhere") : message),
  });
  /** @param {Seek} seek */
  const playBot = async (seek) => {
    try {
      const person = await search.stop();
      if (person) notify(t("web.seek.just_found"));
      const table = person ?? (await tableWithBots(seek)).id;
      if (!life.signal.aborted) navigate(table);
    } catch (refusal) {
      if (!life.signal.aborted) end(/** @type {Error} */ (refusal).message);
    }
  };
  const drawing = () => {
    const { seek, trouble } = search;
    const others = range((seek?.players ?? 2) - 1);
    const time = `${Math.floor(seconds() / 60)}:${String(seconds() % 60).padStart(2, "0")}`;
    const terms = t(gameNamed(wanted.game).skill ? "web.seek.rated" : "web.seek.unrated");
    return {
      title: t("web.quick"),
      body: [
        note && h("p", { class: "callout" }, note),
        h(
          "div",
          { class: "seekers", "aria-hidden": "true" },
          personPortrait(profile()),
          ...others.map(() => h("span", { class: "unknown" }, "?")),
        ),
        h(
          "p",
          { class: "seek-status" },
          h(
            "b",
            { role: "status" },
            trouble || t(`web.seek.${others.length > 1 ? "many" : "one"}`),
          ),
          h("span", { role: "timer" }, time),
        ),
        h(
          "p",
          { class: "seek-terms" },
          h("b", {}, seek ? rulesLine(seek.game, seek.options, seek.players).join(" · ") : "…"),
          h("small", {}, terms),
        ),
        seek && seconds() >= BOT_AFTER && botOffer(seek, () => playBot(seek)),
      ],
      footer: [button("seek-cancel", t("web.seek.cancel"), dismissSheet)],
    };
  };
  openSheet("seeking", drawing, back);

  const ticks = setInterval(redrawSheet, 1000);
  const offer = setTimeout(() => announce(t("web.seek.nobody")), 1000 * BOT_AFTER);
  const cancel = () => {
    life.abort();
    clearInterval(ticks);
    clearTimeout(offer);
    search.cancel();
  };
  // However it closes: another sheet or another page may take its place.
  document.querySelector("dialog.seeking")?.addEventListener("close", cancel);
  const leave = () => {
    cancel();
    closeSheet("seeking"); // The browser may keep the page, to show it again.
  };
  addEventListener("pagehide", leave, { signal: life.signal });
  stayAwake(life.signal);
  loadLayout(wanted).catch(() => {}); // Only to be early.
}
