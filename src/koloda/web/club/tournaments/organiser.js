/** What only the organiser does: starts rounds, decides games, removes players and finishes. */

/** @import { TournamentGame } from "../../types.js" */
/** @import { LivePage } from "./live-page.js" */
import { h } from "../../lib/dom.js";
import { navigate } from "../../lib/history.js";
import { t } from "../../lib/i18n.js";
import { nameTag, withNames } from "../../lib/names.js";
import { notify } from "../../lib/notice.js";
import { closeSheet, dismissSheet, openSheet } from "../../lib/sheet.js";
import { button, link, menuItem } from "../../lib/widgets.js";
import { apiDelete } from "../../net/api.js";
import { host } from "../../net/host.js";
import { askFirst } from "../../pages/confirm.js";
import { textForm } from "./terms.js";
import { howItStands, playerOf, progress, SCORES } from "./words.js";

/** @type {(page: LivePage, name: string, ...request: Parameters<LivePage["send"]>) => Promise<unknown>} */
const sendAndClose = async (page, name, ...request) =>
  (await page.send(...request)) && closeSheet(name);

/** Asks what is to become of the games that are still in play, if any are. */
function openClosing(/** @type {LivePage} */ page, /** @type {"rounds" | "finish"} */ way) {
  const { round } = page.view;
  const go = (/** @type {string} */ undecided = "") =>
    sendAndClose(page, "closing", "POST", `/${way}`, { round, undecided: undecided || null });
  openSheet("closing", () => {
    const count = page.view.undecided;
    const title = t(`web.tour.${way}.sure`, { round: round + 1 });
    const stay = button("stay", t(count ? "web.tour.wait" : "web.cancel"), dismissSheet);
    if (!count) {
      const action = t(`web.tour.${way}.do`, { round: round + 1 });
      return {
        title,
        body: [h("p", {}, t(`web.tour.${way}.help`))],
        footer: [stay, button("sure", action, () => go(), { look: "gold" })],
      };
    }
    return {
      title,
      body: [
        h("p", {}, `${progress(page.view)}. ${t("web.tour.undecided.help")}`),
        button("draws", t("web.tour.undecided.draw"), () => go("draw")),
        button("losses", t("web.tour.undecided.neither"), () => go("neither")),
      ],
      footer: [stay],
    };
  });
}

/** The foot of the page: how the round stands, and the way on. */
export function roundBar(/** @type {LivePage} */ page) {
  const { round, undecided, rounds_advised, all_met, players } = page.view;
  const enough = players.filter(({ status }) => status === "in").length > 1;
  const done = round > 0 && (all_met || round >= rounds_advised);
  const start = () =>
    undecided ? openClosing(page, "rounds") : page.send("POST", "/rounds", { round });
  const advice = !enough
    ? t("web.tour.too_few")
    : all_met
      ? !undecided && t("web.tour.all_met")
      : t(`web.tour.advice.${page.view.terms.system}`, { count: rounds_advised });
  const lines = [(round > 0 || enough) && `${progress(page.view)}.`, !undecided && advice];
  return h(
    "div",
    { class: "deal-bar" },
    h("div", { class: "waiting-line" }, h("p", {}, lines.filter(Boolean).join(" "))),
    round > 0 &&
      button("finish", t("web.tour.finish.do"), () => openClosing(page, "finish"), {
        look: done && !undecided ? "gold" : "",
      }),
    enough &&
      !all_met &&
      button("start", t("web.tour.rounds.do", { round: round + 1 }), start, {
        look: done || undecided ? "" : "gold",
      }),
  );
}

/** @type {(page: LivePage, game: TournamentGame) => void} */
export function openGame(page, opened) {
  const { round, board } = opened;
  const path = `/rounds/${round}/games/${board}`;
  const rule = (/** @type {string | null} */ result) => () =>
    sendAndClose(page, "tour-sheet", "PATCH", path, { result });
  openSheet("tour-sheet", () => {
    const { view } = page;
    const game = view.games.find((it) => it.round === round && it.board === board) ?? opened;
    const [first, second] = [game.first, game.second].map((number) => playerOf(view, number));
    const open = round === view.round && !view.finished;
    const texts = {
      first: withNames(t("web.tour.result.win", { name: first.name }), [first]),
      second: withNames(t("web.tour.result.win", { name: second.name }), [second]),
      draw: [t("web.tour.result.draw")],
      neither: [t("web.tour.result.neither")],
    };
    /** @param {keyof typeof SCORES} result */
    const option = (result) =>
      h(
        "button",
        {
          type: "button",
          "aria-pressed": String(game.result === result),
          "data-key": `result=${result}`,
          onclick: rule(result),
        },
        h("b", {}, SCORES[result]),
        h("span", {}, ...texts[result]),
      );
    const replay = () =>
      askFirst(
        () => ({
          title: t("web.tour.replay.sure"),
          text: [t("web.tour.replay.help")],
          action: t("web.tour.replay"),
        }),
        () => page.send("POST", `${path}/replay`, { replays: game.replays }),
      );
    const undo = game.played
      ? t("web.tour.result.restore", { score: SCORES[game.played] })
      : open && t("web.tour.result.clear");
    const note = howItStands(game);
    return {
      title: t("web.tour.table", { round, board }),
      body: [
        h("p", {}, nameTag(first.name), " – ", nameTag(second.name), note && ` · ${note}`),
        h(
          "div",
          { class: "chips tour-results", role: "group", "aria-label": t("web.result") },
          ...[...Object.keys(SCORES)].map((result) => option(/** @type {"draw"} */ (result))),
        ),
        h(
          "p",
          { class: "aside" },
          t(view.terms.rated ? "web.tour.result.rated" : "web.tour.result.help"),
        ),
        h(
          "div",
          { class: "items" },
          game.ruled && undo && menuItem("undo", "undo", undo, rule(null)),
          open && menuItem("replay", "replay", t("web.tour.replay"), replay),
          game.table && game.dealt && link(host.table(game.table), t("web.tour.watch"), "eye"),
        ),
      ],
    };
  });
}

/** @type {(page: LivePage, number: number) => void} */
export function openPlayer(page, number) {
  const opened = playerOf(page.view, number);
  const edit = (/** @type {object} */ body) =>
    sendAndClose(page, "tour-sheet", "PATCH", `/players/${number}`, body);
  openSheet("tour-sheet", () => {
    const player = playerOf(page.view, number) ?? opened;
    const { name, status } = player;
    const remove = () =>
      askFirst(
        () => ({
          title: t("web.tour.remove.sure"),
          text: withNames(
            t(page.view.round ? "web.tour.remove.help" : "web.tour.remove.early", { name }),
            [player],
          ),
          action: t("web.tour.remove"),
        }),
        () => edit({ removed: true }),
      );
    const save = h("button", { class: "button", "data-key": "rename-go" }, t("web.save"));
    const field = { key: "rename", label: t("web.tour.name"), value: opened.name };
    return {
      title: nameTag(name),
      body: [
        textForm(field, save, (text) => edit({ name: text })),
        !page.view.finished &&
          (status === "in"
            ? menuItem("remove", "leave", t("web.tour.remove"), remove)
            : menuItem("readmit", "undo", t("web.tour.readmit"), () => edit({ removed: false }))),
      ],
    };
  });
}

/** @param {LivePage} page */
export const askToDelete = (page) =>
  askFirst(
    () => ({
      title: t("web.tour.delete.sure"),
      text: [t("web.tour.delete.help")],
      action: t("web.tour.delete"),
    }),
    () =>
      apiDelete(page.path).then(
        () => navigate("./?tournaments"),
        (refusal) => notify(refusal.message),
      ),
  );
